"""What the staff does unasked."""

from attrs import evolve

from hc_tui.engine.decisions import Advice
from hc_tui.engine.dice import Dice
from hc_tui.rulesets.desert_leader.ai import forming_up
from hc_tui.rulesets.desert_leader.ai.conduct import Counsel
from hc_tui.rulesets.desert_leader.rules.battle import Phase
from hc_tui.rulesets.desert_leader.rules.knowledge import View, annotated
from hc_tui.rulesets.desert_leader.rules.notes import Notes
from hc_tui.rulesets.desert_leader.rules.tutor import TUTOR


def routine(view: View, notes: Notes, dice: Dice) -> Counsel | None:
    """Open the set-up on a proposal, which the player may accept or adjust. Then keep up with the lessons."""
    if notes.proposed:
        return TUTOR.counsel(annotated(view, notes), notes)
    orders = forming_up.proposal(view.battle, dice) if view.battle.now is Phase.SET_UP else ()
    return Advice(orders, evolve(notes, proposed=True))
