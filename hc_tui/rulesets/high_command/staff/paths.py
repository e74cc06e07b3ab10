"""How far a base must travel to reach a goal, going round what is in its way."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from heapq import heappop, heappush

from hc_tui.engine.sides import Side
from hc_tui.geometry.grid import Cell, squared
from hc_tui.rulesets.high_command.battle import Battle
from hc_tui.rulesets.high_command.table import Table

INCH = 10
"""Travel is counted in tenths of an inch, to keep a diagonal step whole."""
UNREACHABLE = 10_000 * INCH

Travel = Mapping[Cell, int]
"""The distance to the goal from every position at which a base could stand; UNREACHABLE if there is no way."""

_STEPS = (
    *((dx, 0, 10) for dx in (-1, 1)),
    *((0, dy, 20) for dy in (-1, 1)),
    *((dx, dy, 22) for dx in (-1, 1) for dy in (-1, 1)),
)


def travel_to_any(goals: Iterable[Cell], side: Side, battle: Battle, mine_toll: int | None = None) -> Travel:
    """The way to the nearest goal: round impassable ground and enemy mines, and through gaps. Bases are not counted.

    Given a toll, it may cross mines, at that many more inches a step.
    """
    return _travel(battle.table, mined(side, battle), tuple(goals), mine_toll)


def mined(side: Side, battle: Battle) -> frozenset[Cell]:
    """The positions at which a base of this side would be on enemy mines. A gap counts as open even when full."""

    def work_out() -> frozenset[Cell]:
        mines = {cell for field in battle.minefields if field.side is not side for cell in field.area.cells()}
        mines -= {cell for gap in battle.gaps for cell in gap.area.cells()}
        return frozenset(mines | {cell.shifted(-1) for cell in mines})

    return battle.remembered(("mined", side), work_out)


@lru_cache(maxsize=128)
def _travel(table: Table, mines: frozenset[Cell], goals: tuple[Cell, ...], mine_toll: int | None) -> Travel:
    """Dijkstra's search, outward from the goals."""
    positions, neighbours = _network(table)
    toll = UNREACHABLE if mine_toll is None else mine_toll * INCH
    tolls = [toll if at in mines else 0 for at in positions]
    travel = [UNREACHABLE] * len(positions)
    frontier = []
    for number in sorted({positions[_footing(goal, table, mines)] for goal in goals}):
        travel[number] = 0
        frontier.append((0, number))
    while frontier:
        far, number = heappop(frontier)
        if far == travel[number]:
            far += tolls[number]
            for neighbour, step in neighbours[number]:
                if far + step < travel[neighbour]:
                    travel[neighbour] = far + step
                    heappush(frontier, (far + step, neighbour))
    return dict(zip(positions, travel, strict=True))


def _footing(goal: Cell, table: Table, mines: frozenset[Cell]) -> Cell:
    """The goal, or the nearest position to it at which a base can stand."""
    if goal in table.standing_room and goal not in mines:
        return goal
    return min(table.standing_room - mines, key=lambda at: (squared(at, goal), at))


@lru_cache(maxsize=8)
def _network(table: Table) -> tuple[dict[Cell, int], list[list[tuple[int, int]]]]:
    """A number for each position, and each one's neighbours with the length of the step."""
    positions = {at: number for number, at in enumerate(sorted(table.standing_room))}
    neighbours = [
        [(positions[to], step) for dx, dy, step in _STEPS if (to := at.shifted(dx, dy)) in positions]
        for at in positions
    ]
    return positions, neighbours
