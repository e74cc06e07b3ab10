"""Orders to move, and the errands that a move may end with: leaving, overrunning, loading and sweeping."""

from collections.abc import Iterator

from hc_tui.engine.errors import Refusal, allowed
from hc_tui.engine.orders import Enter, Exit, Move
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.desert_leader.rules import losses, odds, routes, subjects, transport
from hc_tui.rulesets.desert_leader.rules.battle import MINEFIELDS, Battle, Errand, Leg, March, Phase, Status, Unit, Way
from hc_tui.rulesets.desert_leader.rules.ground import COVER
from hc_tui.rulesets.desert_leader.rules.orders import Load, Overrun, Sweep, Unload
from hc_tui.rulesets.desert_leader.rules.pages import Rule
from hc_tui.rulesets.desert_leader.rules.routes import Route
from hc_tui.rulesets.desert_leader.rules.scenario import Work
from hc_tui.rulesets.desert_leader.rules.units import Arm, Role

OVERRUN_COST = 2
_NO_OVERRUN = frozenset({*MINEFIELDS, Work.TRENCH, Work.BLOCK, Work.FORT})


def mover(unit_id: str, view: Battle, status: Status = Status.ON_MAP) -> Unit:
    """One that can start a move now, or go on with its own."""
    unit = subjects.own(unit_id, view, status)
    subjects.check_free(unit, view)
    if not unit.chassis.move:
        raise Refusal(f"{unit.name} moves only on a truck.", Rule.TRANSPORT)
    if unit.walks != (view.phase is Phase.INFANTRY):
        raise Refusal("Vehicles move first, and then those on foot.", Rule.SEQUENCE)
    if unit.arrives > view.turn:
        raise Refusal(f"{unit.name} arrives in turn {unit.arrives}.", Rule.ARRIVALS)
    goes_on = view.march is not None and view.march.unit == unit.id
    if not (goes_on or (unit.kind.role is Role.RIFLE and unit.fired and not unit.used)):
        subjects.check_ready(unit, view)
    if not routes.left(unit):
        raise Refusal(f"{unit.name} has used all its movement.", Rule.MOVEMENT)
    return unit


def march_to(order: Move | Enter, view: Battle) -> March:
    unit = mover(order.unit, view, Status.WAITING if isinstance(order, Enter) else Status.ON_MAP)
    if route := routes.routes(unit, view).get(order.to):
        return _march(unit, route.legs, view)
    if order.to not in view.ground.land:
        raise Refusal("That is water, or off the map.", Rule.TERRAIN)
    if routes.crowds(view)[order.to] >= routes.STACK_LIMIT:
        raise Refusal(f"A hex holds {routes.STACK_LIMIT} units or wrecks.", Rule.STACKING)
    if unit.kind.role is Role.CONVOY:
        raise Refusal("A convoy keeps to the road, and neither shares a hex nor passes another.", Rule.CONVOYS)
    raise Refusal(f"{unit.name} cannot get there with its {routes.left(unit)} movement.", Rule.MOVEMENT)


def march_off(order: Exit, view: Battle) -> March:
    unit, way_out = mover(order.unit, view), view.points(view.mover).exit
    if not way_out:
        raise Refusal("Your units leave the map only where that scores, and here it does not.", Rule.EXITS)
    near = (route for route in _with_staying(unit, view) if way_out.area.holds(route.at))
    able = (route for route in near if route.spent + routes.edge_cost(unit, route.at, view).cost <= routes.left(unit))
    if not (route := min(able, key=lambda route: (route.mines, route.spent), default=None)):
        raise Refusal("It cannot reach its exit with enough movement left to go beyond.", Rule.EXITS)
    return _march(unit, (*route.legs, routes.edge_cost(unit, route.at, view)), view, Errand.EXIT)


def overrunner(unit_id: str, view: Battle) -> Unit:
    unit = mover(unit_id, view)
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
    return _march(unit, (*route.legs, Leg(route.at, OVERRUN_COST)), view, Errand.OVERRUN, target.id)


def march_to_load(order: Load, view: Battle) -> March:
    carrier, passenger = mover(order.carrier, view), subjects.ready(order.passenger, view)
    transport.check_fits(carrier, passenger)
    if carrier.at != passenger.at:
        raise Refusal("They must be in the same hex.", Rule.TRANSPORT)
    return _handling(carrier, passenger, Errand.LOAD, view)


def march_to_unload(order: Unload, view: Battle) -> March:
    carrier = mover(order.unit, view)
    if not carrier.load or carrier.portee:
        raise Refusal("It has no passenger to put down.", Rule.PORTEE if carrier.portee else Rule.TRANSPORT)
    if routes.crowds(view)[carrier.at] >= routes.STACK_LIMIT or carrier.at == view.ground.bridge:
        raise Refusal("There is no room in the hex for its passenger.", Rule.STACKING)
    return _handling(carrier, view.units[carrier.load], Errand.UNLOAD, view)


def march_to_sweep(order: Sweep, view: Battle) -> March:
    unit = mover(order.unit, view)
    if unit.kind.role is not Role.FLAIL or not view.mines_at(unit.at):
        raise Refusal("Only a flail that stands in mines can sweep them.", Rule.MINES)
    return _in_place(unit, transport.half(unit), Errand.SWEEP, view)


def must_enter(view: Battle) -> list[Unit]:
    waiting = view.having(Status.WAITING, view.mover)
    return [unit for unit in waiting if allowed(mover, unit.id, view, Status.WAITING) and routes.routes(unit, view)]


def _with_staying(unit: Unit, view: Battle) -> Iterator[Route]:
    yield Route(unit.at, 0)
    yield from routes.routes(unit, view).values()


def _handling(carrier: Unit, passenger: Unit, errand: Errand, view: Battle) -> March:
    if carrier.handled:
        raise Refusal("A carrier loads or unloads once in a turn.", Rule.TRANSPORT)
    return _in_place(carrier, transport.cost(carrier, passenger), errand, view, passenger.id)


def _in_place(unit: Unit, cost: int, errand: Errand, view: Battle, subject: str = "") -> March:
    if cost > routes.left(unit):
        rule = Rule.MINES if errand is Errand.SWEEP else Rule.TRANSPORT
        raise Refusal(f"That takes {cost} movement, and it has {routes.left(unit)} left.", rule)
    return _march(unit, (Leg(unit.at, cost),), view, errand, subject)


def _march(unit: Unit, ahead: tuple[Leg, ...], view: Battle, errand: Errand = Errand.NONE, subject: str = "") -> March:
    trail = view.march.trail if view.march and view.march.unit == unit.id else ()
    return March(unit.id, trail, ahead, errand, subject)
