"""The events that all three layers have."""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import ClassVar, TypeVar

from attrs import field, frozen

from hc_tui.engine.events import Event
from hc_tui.rulesets.afrika_korps.rules.dates import Month
from hc_tui.rulesets.afrika_korps.rules.pages import Rule
from hc_tui.sides import Side


class Ending(StrEnum):
    TIME = auto()
    DESTROYED = auto()
    CONQUEST = auto()
    OBJECTIVES = auto()
    CONCEDED = auto()


@frozen
class Result:
    winner: Side | None
    margin: int
    ending: Ending

    @property
    def verdict(self) -> str:
        return f"{self.winner.adjective} victory" if self.winner else "Draw"


@frozen
class Happening(Event):
    side: Side
    units: tuple[str, ...] = field(default=(), kw_only=True)
    targets: tuple[str, ...] = field(default=(), kw_only=True)

    def told_to(self, side: Side | None) -> "Happening | None":
        return self


@frozen
class Secret(Happening):
    """Only its own side hears of it."""

    def told_to(self, side: Side | None) -> Happening | None:
        return self if side is self.side else None


@frozen
class TurnBegan(Happening):
    kind: ClassVar = "turn-began"
    rule: ClassVar = Rule.TURN
    turn: int
    start: Month
    """The campaign's, from which the turn's date follows."""


@frozen
class GameEnded(Happening):
    kind: ClassVar = "battle-ended"
    rule: ClassVar = Rule.VICTORY
    result: Result


State = TypeVar("State")


def chained(
    state: State, *steps: Callable[[State], tuple[State, tuple[Event, ...]]]
) -> tuple[State, tuple[Event, ...]]:
    """Rulings, one after another."""
    events: tuple[Event, ...] = ()
    for step in steps:
        state, more = step(state)
        events += more
    return state, events
