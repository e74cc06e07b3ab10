"""Moving a unit toward a far hex, as one of a column."""

from collections.abc import Iterator

from hc_tui.engine.errors import allowed
from hc_tui.engine.orders import Enter, Move
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.desert_leader.ai.travel import FAR, travel
from hc_tui.rulesets.desert_leader.rules import movement, routes
from hc_tui.rulesets.desert_leader.rules.battle import Battle, Status, Unit

_CROWDING = 3


def leaders(view: Battle) -> Iterator[Unit]:
    return (unit for unit in view.armies[view.mover] if not unit.used and allowed(movement.mover, unit.id, view))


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
