"""What a scenario file holds, the state of a battle, and a side's view of it."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

from attrs import field, frozen

from hc_tui.engine import scenario
from hc_tui.engine.serialization import at_most, within
from hc_tui.engine.validation import Fault
from hc_tui.geometry.grid import Area, Cell
from hc_tui.sides import Side

BOARD = Area(0, 0, 9, 6)
GENERAL_POINTS = 10


class Phase(StrEnum):
    SET_UP = "set-up"
    ACTION = "action"


@frozen
class Tank:
    id: str
    side: Side
    at: Cell
    spent: bool = False


@frozen(kw_only=True)
class Scenario(scenario.Scenario):
    turns: Annotated[int, within(1, 99)]
    rocks: tuple[Cell, ...] = ()
    axis: Annotated[tuple[Cell, ...], at_most(6)]
    allies: Annotated[tuple[Cell, ...], at_most(6)]

    def tanks(self, side: Side) -> list[Tank]:
        letter, places = ("a", self.axis) if side is Side.AXIS else ("b", self.allies)
        return [Tank(f"{letter}{number}", side, at) for number, at in enumerate(places, 1)]

    def faults(self) -> Iterator[Fault]:
        taken = [*self.axis, *self.allies]
        for side, places in ((Side.AXIS, self.axis), (Side.ALLIES, self.allies)):
            if not places or any(taken.count(at) > 1 or not BOARD.holds(at) for at in places):
                yield Fault((side,), f"List one tank or more, each in a hex of its own within {BOARD}.")


@frozen
class Battle:
    scenario: Scenario
    units: dict[str, Tank]
    generals: dict[Side, str] = field(factory=dict)
    """The secret: the tank in which each rides."""
    phase: Phase | None = Phase.SET_UP
    """None once the battle is over."""
    mover: Side = Side.AXIS
    turn: int = 1
    beaten: Side | None = None

    def army(self, side: Side) -> list[Tank]:
        return [tank for tank in self.units.values() if tank.side is side]

    def points(self, side: Side) -> int:
        destroyed = len(self.scenario.tanks(side.enemy)) - len(self.army(side.enemy))
        return destroyed + (GENERAL_POINTS if self.beaten is side.enemy else 0)


@frozen
class View:
    side: Side | None
    battle: Battle

    @property
    def deciding(self) -> bool:
        return self.battle.phase is not None and self.side is self.battle.mover
