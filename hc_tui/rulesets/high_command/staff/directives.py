"""What a player's staff does when told to, and what it does unasked."""

from attrs import evolve

from hc_tui.engine.contract import STAFF_LEVEL, Advice
from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal
from hc_tui.rulesets.high_command import fire, umpire
from hc_tui.rulesets.high_command.battle import Phase
from hc_tui.rulesets.high_command.game import View
from hc_tui.rulesets.high_command.orders import End, March, Order, Volley
from hc_tui.rulesets.high_command.rules import Rule
from hc_tui.rulesets.high_command.staff import gunnery, levels
from hc_tui.rulesets.high_command.staff.marching import march
from hc_tui.rulesets.high_command.staff.notes import Notes


def expand(view: View, notes: Notes, order: Order) -> Advice[Order, Notes]:
    battle = view.battle
    umpire.check_phase(battle, type(order))
    match order:
        case March():
            return Advice(march(battle, order)[0], notes)
        case Volley():
            if not any(fire.firers(battle)):
                raise Refusal("No base has a shot.", Rule.FIRING)
            return Advice((gunnery.best_shot(battle),), notes, more=True)
    return Advice((order,), notes)


def routine(view: View, notes: Notes, dice: Dice) -> Advice[Order, Notes] | None:
    """Open each step of the set-up on a proposal, which the player may accept or adjust."""
    battle = view.battle
    step = (view.campaign.fought if view.campaign else 0, battle.step)
    if battle.phase not in (Phase.MINES, Phase.DEPLOYMENT) or notes.proposed == step:
        return None
    advice = levels.advise(view, notes, STAFF_LEVEL, dice)
    proposal = tuple(order for order in advice.orders if order != End())
    return Advice(proposal, evolve(advice.notes, proposed=step))
