"""Overruns: each vehicle drives up as its move, and one roll then serves for them all."""

from attrs import evolve, frozen

from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.order_rule import OrderRule
from hc_tui.engine.orders import Order, Resolve
from hc_tui.engine.slots import unit_slot
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.desert_leader.rules import attacks, losses, marching, movement, odds, routes, slots, subjects
from hc_tui.rulesets.desert_leader.rules.battle import (
    MINEFIELDS,
    Attack,
    Battle,
    Errand,
    Leg,
    March,
    Phase,
    Ruling,
    Unit,
    Way,
)
from hc_tui.rulesets.desert_leader.rules.ground import COVER
from hc_tui.rulesets.desert_leader.rules.pages import Rule
from hc_tui.rulesets.desert_leader.rules.routes import Route
from hc_tui.rulesets.desert_leader.rules.scenario import Work
from hc_tui.rulesets.desert_leader.rules.units import Arm, Role

OVERRUN_COST = 2
_NO_OVERRUN = frozenset({*MINEFIELDS, Work.TRENCH, Work.BLOCK, Work.FORT})


@frozen
class Overrun(Order):
    unit: str
    target: str


def overrunner(unit_id: str, view: Battle) -> Unit:
    unit = movement.mover(unit_id, view)
    kind = unit.kind
    if not ((kind.is_armoured or kind.role is Role.MOTORCYCLE) and odds.strength(unit, Way.OVERRUN, 1, False)):
        raise Refusal("Armour with an A or I weapon overruns, and so do motorcycles.", Rule.OVERRUN)
    if unit.by_road:
        raise Refusal("It has used the road rate this turn.", Rule.ROADS)
    return unit


def check_overrun(unit: Unit, target: Unit, view: Battle) -> None:
    stack = view.stacks[target.at]
    if view.ground.terrain[target.at] in COVER or not is_open(target.at, view):
        raise Refusal("There is no overrun of a town, woods, a bridge, or any work but a position.", Rule.OVERRUN)
    if unit.kind.role is Role.MOTORCYCLE and any(other.kind.arm not in (Arm.INFANTRY, Arm.GUN) for other in stack):
        raise Refusal("Motorcycles overrun only infantry and guns.", Rule.OVERRUN)
    if not odds.strength(unit, Way.OVERRUN, 1, any(other.kind.is_armoured for other in stack)):
        raise Refusal("Only A weapons count where there is armour.", Rule.OVERRUN)
    losses.check_fresh(target, Way.OVERRUN)
    if view.overrun and view.units[view.overrun.targets[0]].at != target.at:
        raise Refusal("Roll the overrun that you have begun first.", Rule.OVERRUN)


def is_open(at: Cell, battle: Battle) -> bool:
    """Whether an overrun may go into or out of it."""
    return at != battle.ground.bridge and _NO_OVERRUN.isdisjoint(battle.works.get(at, ()))


def approach(unit: Unit, target: Cell, view: Battle) -> Route | None:
    """The best way to a hex beside it, off the road rate, that leaves enough to overrun with."""
    reach = routes.routes(unit, view, roads=False)
    ways = (Route(at, 0) if at == unit.at else reach.get(at) for at in hexes.neighbours(target) if is_open(at, view))
    able = (way for way in ways if way and way.spent + OVERRUN_COST <= routes.left(unit))
    return min(able, key=lambda way: (way.mines, way.spent), default=None)


def march_over(order: Overrun, view: Battle) -> March:
    unit, target = overrunner(order.unit, view), subjects.enemy(order.target, view)
    check_overrun(unit, target, view)
    if not (route := approach(unit, target.at, view)):
        raise Refusal(
            f"It cannot get beside that, on open ground, with {OVERRUN_COST} movement to spare.", Rule.OVERRUN
        )
    return movement.march_by(unit, (*route.legs, Leg(route.at, OVERRUN_COST)), view, Errand.OVERRUN, target.id)


def joined(order: Overrun, view: Battle) -> Attack:
    march = march_over(order, view)
    return marching.overrun_with(view.units[march.unit], view.units[march.subject], view)


_OVERRUNNER = unit_slot("unit", slots.on_map, overrunner)
OVERRUN = evolve(
    marching.march_rule(Overrun, "overrun", [Phase.VEHICLES], [_OVERRUNNER, slots.TARGET], march_over),
    check=joined,
    preview=lambda order, view: attacks.preview(joined(order, view), view, deferred=True),
)


def begun(_order: Resolve, view: Battle) -> Attack:
    if not view.overrun:
        raise Refusal("No overrun has been begun.", Rule.OVERRUN)
    return view.overrun


def roll(battle: Battle, order: Resolve, dice: Dice) -> Ruling:
    attack = begun(order, battle)
    weighed, firers, targets = (
        attacks.odds_of(attack, battle),
        battle.named(attack.firers),
        battle.named(attack.targets),
    )
    return losses.strike(weighed, firers, targets, battle.mover, evolve(battle, overrun=None), dice)


RESOLVE = OrderRule(
    Resolve,
    word="resolve",
    phases=[Phase.VEHICLES],
    check=begun,
    apply=roll,
    preview=lambda order, view: attacks.preview(begun(order, view), view),
)
