"""The computer's levels of play."""

from attrs import evolve

from hc_tui.engine.decisions import Advice
from hc_tui.engine.dice import Dice
from hc_tui.engine.orders import End, Order
from hc_tui.rulesets.high_command.ai import forming_up, gunnery, minelaying, reserves, yardsticks
from hc_tui.rulesets.high_command.ai.card_play import best_play
from hc_tui.rulesets.high_command.ai.doctrine import MARSHAL, RECRUIT, VETERAN, Doctrine
from hc_tui.rulesets.high_command.ai.flying_column import members
from hc_tui.rulesets.high_command.ai.manners import in_the_manner
from hc_tui.rulesets.high_command.rules import forces, victory
from hc_tui.rulesets.high_command.rules.battle import SETTING_UP, Battle, Phase
from hc_tui.rulesets.high_command.rules.deployment import deploying
from hc_tui.rulesets.high_command.rules.forces import Choose
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.notes import Notes
from hc_tui.rulesets.high_command.rules.plan import Points
from hc_tui.rulesets.high_command.rules.staff_cards import PlayCard
from hc_tui.rulesets.high_command.rules.victory import Claim

LEVELS = {
    "recruit": "Rash; goes at the nearest enemy.",
    "veteran": "Sound; weighs each move against your reply.",
    "marshal": "Hard; plays many plans ahead.",
}
YARDSTICKS = ("rush", "turtle")
DOCTRINES = {"recruit": RECRUIT, "veteran": VETERAN, "marshal": MARSHAL}


def advise(view: View, notes: Notes, level: str, dice: Dice) -> Advice[Order, Notes]:
    battle = view.battle
    manner = None if notes.has_commander else battle.army(battle.decider).manner
    doctrine = in_the_manner(manner, DOCTRINES.get(level, VETERAN))
    if battle.phase not in SETTING_UP and victory.may_claim(battle):
        return Advice((Claim(),), notes)
    match battle.phase:
        case Phase.CARDS if level == "recruit":
            return Advice((Choose(dice.pick(forces.choosable(battle)).id),), notes)
        case Phase.CARDS:
            return Advice((reserves.best_card(battle),), notes)
        case Phase.MINES:
            return Advice((*minelaying.minefields(battle), End()), notes)
        case Phase.DEPLOYMENT if level == "turtle":
            return Advice(forming_up.deployment_orders(battle) or (*yardsticks.dig_in(battle), End()), notes)
        case Phase.DEPLOYMENT:
            return Advice((*deployment(battle, doctrine), End()), notes)
        case Phase.REPLACEMENT:
            return Advice((reserves.best_replacement(battle),), notes)
        case Phase.MOVEMENT if play := card_to_play(view, level):
            return Advice((play,), notes)
        case Phase.MOVEMENT:
            moves, after, notes = _moves(view, notes, level, doctrine)
            if after is None:
                return Advice(tuple(moves), notes)
            strikes = gunnery.air_strikes(after, doctrine)
            return Advice((*moves, *strikes, End()), evolve(notes, moved_in=None, postures={}))
        case Phase.DUG_IN_FIRE | Phase.FIRE:
            return Advice((gunnery.best_shot(battle, doctrine),), notes)


def card_to_play(view: View, level: str) -> PlayCard | None:
    battle, career = view.battle, view.career
    if not battle.staff_cards.get(battle.mover):
        return None
    will_keep = bool(career and battle.mover is career.side and career.battle < len(career.fixtures))
    return best_play(battle, DOCTRINES.get(level, VETERAN), will_keep)


def deployment(battle: Battle, doctrine: Doctrine) -> tuple[Order, ...]:
    # A part of the line that was moved before the rest is set up might be left out of the battle.
    is_last_step = all(
        base.on_table or not base.formation or base in deploying(battle) for base in battle.bases_of(battle.mover)
    )
    if len(doctrine.shifts) == 1 or not (is_last_step and isinstance(battle.plan.victory, Points)):
        return forming_up.deployment_orders(battle, doctrine.shifts[0], members(battle.mover, battle, doctrine))
    from hc_tui.rulesets.high_command.ai.siting import best_deployment

    return best_deployment(battle, doctrine)


def _moves(view: View, notes: Notes, level: str, doctrine: Doctrine) -> tuple[list[Order], Battle | None, Notes]:
    """The moves, and the battle after them. If a roll breaks them off, the notes keep the plan."""
    from hc_tui.rulesets.high_command.ai.manoeuvre import move_army

    battle, now = view.battle, (view.battles_fought, view.battle.half_turn)
    if level in YARDSTICKS:
        return (*yardsticks.rush(battle), notes) if level == "rush" else ([], battle, notes)
    plan = notes.postures if notes.moved_in == now else {}
    (moves, after), made = move_army(battle, doctrine, plan, settled=notes.orders_in(view.battles_fought))
    return list(moves), after, evolve(notes, moved_in=now, postures=dict(made))
