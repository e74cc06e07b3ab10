"""Close assault."""

from attrs import evolve, frozen

from hc_tui.engine.errors import Refusal, allowed
from hc_tui.engine.orders import Order, Resolve
from hc_tui.engine.slots import unit_slot
from hc_tui.geometry import hexes
from hc_tui.rulesets.desert_leader.rules import attacks, losses, slots, subjects
from hc_tui.rulesets.desert_leader.rules.battle import Attack, Battle, Phase, Unit, Way, stack_from
from hc_tui.rulesets.desert_leader.rules.pages import Rule
from hc_tui.rulesets.desert_leader.rules.units import Role, Weapon


@frozen
class Assault(Order):
    unit: str
    target: str


def assaulter(unit_id: str, view: Battle) -> Unit:
    unit = subjects.own(unit_id, view)
    subjects.check_free(unit, view)
    if not unit.kind.is_foot or unit.kind.weapon is not Weapon.SMALL_ARMS:
        raise Refusal("Only infantry on foot assaults, and mortars never do.", Rule.CLOSE_ASSAULT)
    if unit.fired or unit.handled or unit.marched or unit.by_road or (unit.spent and not unit.used):
        raise Refusal("An assaulter may have walked one hex this turn, but done nothing else.", Rule.CLOSE_ASSAULT)
    if view.mines_at(unit.at):
        raise Refusal("There is no assault out of mines.", Rule.CLOSE_ASSAULT)
    return unit


def check_reaches(unit: Unit, target: Unit, view: Battle) -> None:
    assaulter(unit.id, view)
    if hexes.distance(unit.at, target.at) != 1 or view.mines_at(target.at):
        raise Refusal("An assault goes into the next hex, and not into mines.", Rule.CLOSE_ASSAULT)
    losses.check_fresh(target, Way.ASSAULT)


def joined(order: Assault, view: Battle) -> Attack:
    unit, target = assaulter(order.unit, view), subjects.enemy(order.target, view)
    check_reaches(unit, target, view)
    check_escorts(attack := attacks.with_firer(Way.ASSAULT, unit, stack_from(target, view), view), view)
    return attack


def check_escorts(attack: Attack, view: Battle) -> None:
    party = view.named(attack.firers)
    led = {unit.at for unit in party if unit.kind.role is not Role.MG}
    if any(unit.at not in led for unit in party):
        raise Refusal("An MG joins only after another unit of its own hex.", Rule.CLOSE_ASSAULT)


def check_resolve(order: Resolve, view: Battle) -> None:
    attacks.check_resolve(order, view)
    check_escorts(attacks.built(view), view)


_ASSAULTER = unit_slot("unit", slots.on_map, assaulter)
ASSAULT = attacks.aim_rule(Assault, "assault", [Phase.ASSAULT], [_ASSAULTER, slots.TARGET], joined)
RESOLVE = evolve(attacks.RESOLVE, phases=[Phase.ASSAULT], check=check_resolve)


def is_possible(target: Unit, view: Battle) -> bool:
    """Whether all who could assault its hex would reach the least odds."""
    beside = [unit for unit in view.armies[view.mover] if allowed(check_reaches, unit, target, view)]
    led = {unit.at for unit in beside if unit.kind.role is not Role.MG}
    party = tuple(unit.id for unit in beside if unit.at in led)
    stack = tuple(unit.id for unit in stack_from(target, view))
    return bool(party) and allowed(attacks.check_odds, Attack(Way.ASSAULT, party, stack), view)
