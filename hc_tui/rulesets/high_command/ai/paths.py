"""How far a base must travel to reach a goal, going round what is in its way."""

from collections.abc import Iterable
from functools import lru_cache

from hc_tui.geometry.grid import Cell, around, squared
from hc_tui.rulesets.high_command.ai.steps import INCH, STEPS, UNREACHABLE
from hc_tui.rulesets.high_command.rules.battle import Battle, Gap, Minefield
from hc_tui.rulesets.high_command.rules.table import Table
from hc_tui.sides import Side


class Travel:
    """The distance to the nearest goal from any position, or UNREACHABLE."""

    def __init__(
        self, table: Table, mines: frozenset[Cell], goals: tuple[Cell, ...], toll: int | None, shunned: frozenset[Cell]
    ) -> None:
        from hc_tui.rulesets.high_command.ai.ways import going

        ground = going(table, mines | shunned, UNREACHABLE if toll is None else toll * INCH)
        self._room, self._square = table.standing_room, ground.board.square
        self.by_square = ground.distances(ground.board.squares(_footing(goal, table, mines) for goal in goals))

    def __getitem__(self, at: Cell) -> int:
        return int(self.by_square[self._square(at)]) if at in self._room else UNREACHABLE

    def next_step(self, at: Cell) -> Cell:
        """The neighbouring position on a shortest way from here."""
        steps = ((at.shifted(way * dx, way * dy), length) for dx, dy, length in STEPS for way in (-1, 1))
        return min(steps, key=lambda step: (self[step[0]] + step[1], step[1]))[0]


def travel_to_any(
    goals: Iterable[Cell], side: Side, battle: Battle, mine_toll: int | None = None, shunned: Iterable[Cell] = ()
) -> Travel:
    """The way to the nearest goal: round impassable ground and enemy mines, and through gaps. Bases are not counted.

    Given a toll, it may cross mines, at that many more inches a step. Shunned positions cost the same.
    """
    return _travel(battle.table, mined(side, battle), tuple(goals), mine_toll, frozenset(shunned))


def mined(side: Side, battle: Battle) -> frozenset[Cell]:
    """The positions at which a base of this side would be on enemy mines. A gap counts as open even when full."""
    return _mined(side, battle.minefields, battle.gaps)


def mines_against(side: Side, battle: Battle) -> set[Cell]:
    """The cells that its moves may not cross without a roll."""
    return _mines(side, battle.minefields, battle.gaps)


_travel = lru_cache(maxsize=64)(Travel)


@lru_cache(maxsize=16)
def _mined(side: Side, minefields: tuple[Minefield, ...], gaps: tuple[Gap, ...]) -> frozenset[Cell]:
    mines = _mines(side, minefields, gaps)
    return frozenset(mines | {cell.shifted(-1) for cell in mines})


def _mines(side: Side, minefields: tuple[Minefield, ...], gaps: tuple[Gap, ...]) -> set[Cell]:
    mines = {cell for field in minefields if field.side is not side for cell in field.area.cells()}
    return mines - {cell for gap in gaps for cell in gap.area.cells()}


def _footing(goal: Cell, table: Table, mines: frozenset[Cell]) -> Cell:
    """The goal, or the nearest position to it at which a base can stand."""
    near = next((at for at in around(goal, 4) if at in table.standing_room and at not in mines), None)
    return near or min(table.standing_room - mines, key=lambda at: (squared(at, goal), at), default=goal)
