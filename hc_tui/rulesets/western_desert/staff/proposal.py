"""Opening the set-up on a proposal, which the player may accept or adjust."""

from attrs import evolve

from hc_tui.engine.decisions import Advice
from hc_tui.engine.dice import Dice
from hc_tui.engine.orders import Order
from hc_tui.rulesets.western_desert.ai import deployment
from hc_tui.rulesets.western_desert.rules.battle import Phase
from hc_tui.rulesets.western_desert.rules.knowledge import View
from hc_tui.rulesets.western_desert.rules.notes import Notes


def routine(view: View, notes: Notes, dice: Dice) -> Advice[Order, Notes] | None:
    if view.battle.phase is not Phase.SET_UP or notes.proposed:
        return None
    return Advice(deployment.proposal(view.battle, dice), evolve(notes, proposed=True))
