"""Moving stands toward their goals."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from attrs import evolve

from hc_tui.geometry import grid
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.rules.kinds import Arm
from hc_tui.rulesets.afrika_korps.rules.state.table import Facing, Stand, Table, Task, Terrain, Work
from hc_tui.rulesets.afrika_korps.rules.table.mutable_table import MutableTable
from hc_tui.sides import Side

CONTACT = 5
"""The square of the distance at which bases touch."""
_HALF, _DETOURS = Fraction(1, 2), 40
_ROADS = Terrain.ROAD + Terrain.STREET


class Way(NamedTuple):
    cells: Sequence[Cell]
    onward: Cell | None = None
    """The far side of the street in which it ends."""


def pace(stand: Stand, table: Table) -> Fraction:
    """The share of its full move that it has."""
    command = table.commands[stand.command]
    if command.lost_orders or stand.pinned or stand.is_shaken:
        return Fraction(0)
    return by_night(stand, table) * (1 + _HALF if command.pressing else 1)


def by_night(stand: Stand, table: Table) -> Fraction:
    return Fraction(1, 4 if stand.kind.is_vehicle else 2) if table.night else Fraction(1)


def reach(stand: Stand, goal: Cell, share_of_move: Fraction, table: Table) -> Sequence[Cell]:
    """The straight line toward a goal, for as far as the move goes."""
    by_road, across = (int((rate * share_of_move) ** 2) for rate in (stand.kind.road, stand.kind.country))
    cells, is_paved = [], table.terrain(stand.at) in _ROADS
    for at in grid.line(stand.at, goal):
        is_paved = is_paved and table.terrain(at) in _ROADS
        if grid.squared(stand.at, at) > (by_road if is_paved else across):
            break
        cells.append(at)
    return cells


def is_barred(stand: Stand, at: Cell, table: Table) -> bool:
    work, kind = table.work(at), stand.kind
    if work is Work.MINES:
        return not (stand.task is Task.RUSH or stand.fleeing or table.sites[at].side is stand.side.enemy)
    if not kind.is_vehicle:
        return False
    return table.terrain(at) == Terrain.HOUSE or work is Work.BUNKER or (work is Work.WIRE and kind.arm is not Arm.TANK)


def touches_enemy(stand: Stand, at: Cell, taken: Mapping[Cell, Stand]) -> bool:
    """Only men fight hand to hand."""
    near = (taken.get(Cell(at.x + dx, at.y + dy)) for dx, dy in _TOUCHING)
    return not stand.kind.is_vehicle and any(
        other and other.side is not stand.side and not other.kind.is_vehicle and not other.fleeing for other in near
    )


def way(stand: Stand, goal: Cell, share_of_move: Fraction, table: Table, taken: Mapping[Cell, Stand]) -> Way:
    """Straight on, or round a first step that is barred or too long. Foot waits at mines, to sweep them."""
    straight = reach(stand, goal, share_of_move, table)
    found = _followed(stand, straight, table, taken)
    if found.cells or (straight and table.work(straight[0]) is Work.MINES and not stand.kind.is_vehicle):
        return found
    near = (at for at in grid.around(stand.at, min(8, int(stand.kind.country * share_of_move))) if table.area.holds(at))
    closer = sorted(
        (grid.squared(at, goal), at) for at in near if grid.squared(at, goal) < grid.squared(stand.at, goal)
    )
    detours = (_followed(stand, grid.line(stand.at, at), table, taken) for _, at in closer[:_DETOURS])
    return next((detour for detour in detours if detour.cells), found)


def march(live: MutableTable, side: Side, halved: Sequence[str]) -> None:
    """Those nearest their goals go first, and make room. Each time in `halved` costs a stand half of its move."""
    table, taken = live.table, dict(live.table.occupants)
    going = [stand for stand in table.armies[side] if stand.goal and not stand.busy and stand.task in _ON_THE_MOVE]
    for stand in sorted(going, key=lambda stand: grid.squared(stand.at, stand.goal or stand.at)):
        goal, portion = stand.goal, pace(stand, table) * (1 - _HALF * halved.count(stand.id))
        assert goal
        if portion and not touches_enemy(stand, stand.at, taken) and not _is_held_back(stand, goal, table):
            go(live, stand, way(stand, goal, portion, live.ground, taken), taken)
            moved = live.stands[stand.id]
            # Another may have its place.
            if moved.at == goal or (goal in taken and grid.squared(moved.at, goal) <= CONTACT):
                live.put(stand.id, goal=None)


def go(live: MutableTable, stand: Stand, route: Way, taken: dict[Cell, Stand]) -> None:
    if not route.cells:
        return
    to, table = route.cells[-1], live.ground
    for at in (at for at in route.cells if stand.kind.arm is Arm.TANK and table.work(at) is Work.WIRE):
        live.rework(at, None, stand)
    facing = stand.facing if stand.fleeing else Facing.toward(stand.at, stand.goal or to)
    is_caught = live.ground.work(to) is Work.WIRE
    del taken[stand.at]
    taken[to] = live.put(stand.id, at=to, facing=facing, observer="", labour=0, busy=is_caught, onward=route.onward)
    if any(table.work(at) is Work.MINES for at in route.cells):
        live.mined.append(stand.id)


def cross_streets(live: MutableTable) -> None:
    """The second half of a split move, after the firing."""
    taken = dict(live.table.occupants)
    for stand, onward in [(stand, stand.onward) for stand in live.stands.values() if stand.onward]:
        live.put(stand.id, onward=None)
        if stand.on_table and not (stand.is_shaken or stand.pinned or touches_enemy(stand, stand.at, taken)):
            go(live, stand, _followed(stand, grid.line(stand.at, onward), live.ground, taken), taken)
            if live.stands[stand.id].at == stand.goal:
                live.put(stand.id, goal=None)


def _is_held_back(stand: Stand, goal: Cell, table: Table) -> bool:
    """Troops that have gone to ground will move only toward their own edge."""
    home = table.baseline(stand)
    return bool(table.commands[stand.command].grounded) and (
        grid.squared(goal, table.baseline(evolve(stand, at=goal))) > grid.squared(stand.at, home)
    )


def _followed(stand: Stand, line: Sequence[Cell], table: Table, taken: Mapping[Cell, Stand]) -> Way:
    """As far along a line as nothing stops it, and back to where there is room."""
    cells: list[Cell] = []
    for at in line:
        if is_barred(stand, at, table) or ((other := taken.get(at)) and other.side is not stand.side):
            break
        cells.append(at)
        is_wire = table.work(at) is Work.WIRE and not stand.kind.is_vehicle
        if is_wire or (not stand.fleeing and touches_enemy(stand, at, taken)):
            break
    while cells and cells[-1] in taken:
        cells.pop()
    if cells and not stand.fleeing and Terrain.STREET not in (table.terrain(stand.at), table.terrain(cells[-1])):
        street = next(
            (n for n, at in enumerate(cells) if table.terrain(at) == Terrain.STREET and at not in taken), None
        )
        if street is not None:
            return Way(cells[: street + 1], cells[-1])
    return Way(cells)


_TOUCHING = tuple(offset for offset in grid.disc(3)[1:] if grid.squared((0, 0), offset) <= CONTACT)
_ON_THE_MOVE = (None, Task.RUSH, Task.DISMOUNT)
