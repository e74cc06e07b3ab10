"""Moving several units toward one hex."""

from collections.abc import Iterable, Iterator

from hc_tui.engine.errors import allowed
from hc_tui.engine.orders import Enter, Move
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.desert_leader.ai.travel import FAR, travel
from hc_tui.rulesets.desert_leader.rules import movement, routes
from hc_tui.rulesets.desert_leader.rules.battle import Battle, Status, Unit

_NEAR = 2
"""Hexes from a leader, within which its group stands."""
_CROWDING = 3


def leaders(view: Battle) -> Iterator[Unit]:
    return (unit for unit in view.armies[view.mover] if not unit.used and allowed(movement.mover, unit.id, view))


def party(leader: Unit, view: Battle) -> list[Unit]:
    return [unit for unit in leaders(view) if hexes.distance(unit.at, leader.at) <= _NEAR]


def in_order(units: Iterable[Unit], goal: Cell) -> tuple[str, ...]:
    """Those in front go first, so as to clear the way. Of arrivals, the fastest do."""
    return tuple(u.id for u in sorted(units, key=lambda u: hexes.distance(u.at, goal) if u.on_map else -u.chassis.move))


def step(unit: Unit, goal: Cell, view: Battle) -> Move | Enter | None:
    """It never risks mines or a quick march, unless it must enter and has no other way."""
    if not allowed(movement.mover, unit.id, view, Status.ON_MAP if unit.on_map else Status.WAITING):
        return None
    field, crowd = travel(unit, [goal], view), routes.crowds(view)

    def merit(at: Cell, others: int) -> tuple[int, int]:
        return field.get(at, FAR) + _CROWDING * max(0, others - 1), hexes.distance(at, goal)

    ways = routes.routes(unit, view).values()
    best = min(
        ways, key=lambda way: (way.mines, way.spent > routes.left(unit), merit(way.at, crowd[way.at])), default=None
    )
    if not unit.on_map:
        return Enter(unit.id, best.at) if best else None
    if not best or best.mines or best.spent > routes.left(unit) or view.mines_at(unit.at):
        return None
    return Move(unit.id, best.at) if merit(best.at, crowd[best.at]) < merit(unit.at, 0) else None
