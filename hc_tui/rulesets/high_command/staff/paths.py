"""How far a base must travel to reach a goal, going round what is in its way."""

from collections.abc import Iterable
from functools import lru_cache
from heapq import heappop, heappush

from hc_tui.geometry.grid import Cell, around, squared
from hc_tui.rulesets.high_command.battle import Battle, Gap, Minefield
from hc_tui.rulesets.high_command.table import Table
from hc_tui.sides import Side

INCH = 10
"""Travel is counted in tenths of an inch, to keep a diagonal step whole."""
UNREACHABLE = 10_000 * INCH

_STEPS = (
    *((dx, 0, 10) for dx in (-1, 1)),
    *((0, dy, 20) for dy in (-1, 1)),
    *((dx, dy, 22) for dx in (-1, 1) for dy in (-1, 1)),
)


class Travel(dict[Cell, int]):
    """The distance to the nearest goal from any position, or UNREACHABLE.

    It is Dijkstra's search outward from the goals, carried only as far as has been asked, so that a short journey
    costs the same on any table.
    """

    def __init__(self, table: Table, mines: frozenset[Cell], goals: tuple[Cell, ...], mine_toll: int | None) -> None:
        self._neighbours, self._mines = _network(table), mines
        self._toll = UNREACHABLE if mine_toll is None else mine_toll * INCH
        self._frontier = sorted((0, _footing(goal, table, mines)) for goal in goals)
        self._best = {at: 0 for _, at in self._frontier}

    def __missing__(self, wanted: Cell) -> int:
        frontier, best = self._frontier, self._best
        while frontier and wanted in self._neighbours:
            far, at = heappop(frontier)
            if far == best[at]:
                self[at] = far
                onward = far + self._toll if at in self._mines else far
                for neighbour, step in self._neighbours[at]:
                    if onward + step < best.get(neighbour, UNREACHABLE):
                        best[neighbour] = onward + step
                        heappush(frontier, (onward + step, neighbour))
                if at == wanted:
                    return far
        return UNREACHABLE


def travel_to_any(goals: Iterable[Cell], side: Side, battle: Battle, mine_toll: int | None = None) -> Travel:
    """The way to the nearest goal: round impassable ground and enemy mines, and through gaps. Bases are not counted.

    Given a toll, it may cross mines, at that many more inches a step.
    """
    return _travel(battle.table, mined(side, battle), tuple(goals), mine_toll)


def mined(side: Side, battle: Battle) -> frozenset[Cell]:
    """The positions at which a base of this side would be on enemy mines. A gap counts as open even when full."""
    return _mined(side, battle.minefields, battle.gaps)


_travel = lru_cache(maxsize=128)(Travel)


@lru_cache(maxsize=16)
def _mined(side: Side, minefields: tuple[Minefield, ...], gaps: tuple[Gap, ...]) -> frozenset[Cell]:
    mines = {cell for field in minefields if field.side is not side for cell in field.area.cells()}
    mines -= {cell for gap in gaps for cell in gap.area.cells()}
    return frozenset(mines | {cell.shifted(-1) for cell in mines})


def _footing(goal: Cell, table: Table, mines: frozenset[Cell]) -> Cell:
    """The goal, or the nearest position to it at which a base can stand."""
    near = next((at for at in around(goal, 4) if at in table.standing_room and at not in mines), None)
    return near or min(table.standing_room - mines, key=lambda at: (squared(at, goal), at))


@lru_cache(maxsize=8)
def _network(table: Table) -> dict[Cell, list[tuple[Cell, int]]]:
    """Each position's neighbours, with the length of the step."""
    room = {at: at for at in table.standing_room}
    return {
        at: [(room[to], step) for dx, dy, step in _STEPS if (to := Cell(at.x + dx, at.y + dy)) in room] for at in room
    }
