"""The computer's levels of play."""

from attrs import evolve

from hc_tui.engine.contract import Advice
from hc_tui.engine.dice import Dice
from hc_tui.rulesets.high_command import subjects, victory
from hc_tui.rulesets.high_command.battle import SETTING_UP, Phase
from hc_tui.rulesets.high_command.game import View
from hc_tui.rulesets.high_command.orders import Claim, End, Order
from hc_tui.rulesets.high_command.staff import forming_up, gunnery, manoeuvre, minelaying, reserves
from hc_tui.rulesets.high_command.staff.doctrine import VETERAN, Doctrine
from hc_tui.rulesets.high_command.staff.notes import Notes

LEVELS = {"veteran": "Sound tactics: keeps its troops in command and goes for the objective."}
YARDSTICKS: tuple[str, ...] = ()
_DOCTRINES = {"veteran": VETERAN}


def advise(view: View, notes: Notes, level: str, dice: Dice) -> Advice[Order, Notes]:
    battle = view.battle
    if battle.phase not in SETTING_UP and subjects.allowed(victory.check_claim, battle):
        return Advice((Claim(),), notes)
    match battle.phase:
        case Phase.CARDS:
            return Advice((reserves.best_card(battle),), notes)
        case Phase.MINES:
            return Advice((*minelaying.minefields(battle), End()), notes)
        case Phase.DEPLOYMENT:
            return Advice((*forming_up.deployment_orders(battle), End()), notes)
        case Phase.REPLACEMENT:
            return Advice((reserves.best_replacement(battle),), notes)
        case Phase.MOVEMENT:
            return _move_army(view, notes, _DOCTRINES[level])
        case Phase.DUG_IN_FIRE | Phase.FIRE:
            return Advice((gunnery.best_shot(battle),), notes)


def _move_army(view: View, notes: Notes, doctrine: Doctrine) -> Advice[Order, Notes]:
    """Move division after division, breaking off at each roll. The notes save going over those that are done."""
    given: list[Order] = []
    battle = view.battle
    now = (view.battles_fought, battle.half_turn)
    done = notes.moved if notes.moved_in == now else ()
    for division in dict.fromkeys(base.division for base in battle.troops(battle.mover)):
        if division not in done and division not in notes.orders_in(view.battles_fought):
            orders, after = manoeuvre.move_division(battle, division, doctrine)
            given += orders
            if after is None:
                return Advice(tuple(given), evolve(notes, moved=done, moved_in=now))
            battle, done = after, (*done, division)
    return Advice((*given, *gunnery.air_strikes(battle), End()), evolve(notes, moved=(), moved_in=None))
