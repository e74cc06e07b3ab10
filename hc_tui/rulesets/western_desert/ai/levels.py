"""The computer's levels of play."""

from hc_tui.engine.decisions import Advice
from hc_tui.engine.dice import Dice
from hc_tui.engine.orders import End, Order
from hc_tui.rulesets.western_desert.ai import deployment, tactics
from hc_tui.rulesets.western_desert.ai.doctrine import MARSHAL, RECRUIT, VETERAN, role
from hc_tui.rulesets.western_desert.ai.position_score import PositionScorer
from hc_tui.rulesets.western_desert.ai.rush import rush
from hc_tui.rulesets.western_desert.rules.battle import Phase
from hc_tui.rulesets.western_desert.rules.knowledge import View
from hc_tui.rulesets.western_desert.rules.notes import Notes

LEVELS = {
    "recruit": "Rash; attacks one unit at a time.",
    "veteran": "Sound tactics.",
    "marshal": "Hard; leads with armour, and wastes no points.",
}
YARDSTICKS = ("rush",)


def advise(view: View, notes: Notes, level: str, dice: Dice) -> Advice[Order, Notes]:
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
