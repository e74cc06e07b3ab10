"""The computer's levels of play, and what a player's staff does."""

from attrs import evolve

from hc_tui.engine.decisions import Advice
from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.orders import End, Group, Order, Volley
from hc_tui.rulesets.western_desert.ai import deployment, gunnery, tactics
from hc_tui.rulesets.western_desert.ai.doctrine import MARSHAL, RECRUIT, VETERAN, role
from hc_tui.rulesets.western_desert.ai.position_score import PositionScorer
from hc_tui.rulesets.western_desert.ai.rush import rush
from hc_tui.rulesets.western_desert.rules import combat, umpire
from hc_tui.rulesets.western_desert.rules.battle import Phase
from hc_tui.rulesets.western_desert.rules.game import View
from hc_tui.rulesets.western_desert.rules.notes import Notes
from hc_tui.rulesets.western_desert.rules.pages import Rule
from hc_tui.rulesets.western_desert.staff import groups

Counsel = Advice[Order, Notes]
LEVELS = {
    "recruit": "Rash; attacks one unit at a time.",
    "veteran": "Sound tactics.",
    "marshal": "Hard; leads with armour, and wastes no points.",
}
YARDSTICKS = ("rush",)


def advise(view: View, notes: Notes, level: str, dice: Dice) -> Counsel:
    battle = view.battle
    doctrine = MARSHAL[role(battle)] if level == "marshal" else RECRUIT if level == "recruit" else VETERAN
    if battle.phase is Phase.SET_UP:
        return Advice((*(() if notes.proposed else deployment.proposal(battle, dice, doctrine)), End()), notes)
    scorer = PositionScorer(battle, doctrine)
    if battle.phase is not Phase.ACTION:
        return Advice(((tactics.retreat if battle.retreat else tactics.follow_up)(scorer),), notes)
    if level == "rush":
        return Advice(rush(battle), notes)
    return Advice(tactics.next_orders(scorer), notes)


def expand(view: View, notes: Notes, order: Order, dice: Dice) -> Counsel:
    if isinstance(order, Group):
        return groups.expand(order, view.battle, notes)
    if not isinstance(order, Volley):
        return Advice((order,), notes)
    umpire.check_phase(Volley, view.battle)
    target = combat.target_named(order.target, view.battle)
    if not (attack := next((each for each in gunnery.affordable(view.battle) if each.target == target.id), None)):
        raise Refusal("No attack on it can be made with the action points in hand.", Rule.COMBAT)
    return Advice(gunnery.orders_for(attack, view.battle), notes)


def routine(view: View, notes: Notes, dice: Dice) -> Counsel | None:
    """Open the set-up on a proposal, which the player may accept or adjust."""
    if view.battle.phase is not Phase.SET_UP or notes.proposed:
        return None
    return Advice(deployment.proposal(view.battle, dice), evolve(notes, proposed=True))
