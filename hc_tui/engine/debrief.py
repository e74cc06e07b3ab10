"""What a debrief needs from a rule set. Margins and chances are those of the side that is being debriefed."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import Annotated, Any, NamedTuple, Protocol

from attrs import frozen

from hc_tui.engine.events import Event
from hc_tui.geometry.grid import Cell
from hc_tui.sides import Side


class Record(Protocol):
    """A game's past. Position 0 is the opening, and each later one follows an order."""

    def view(self, position: int, /) -> Any: ...

    def events(self, positions: Iterable[int]) -> list[Event]: ...

    def order(self, position: int) -> tuple[Side | None, str]:
        """Who gave the one that led there, and its words."""


@frozen(kw_only=True)
class Service:
    """What one division did in a battle."""

    side: Side
    name: str
    bases: int
    shots: int
    kills: int
    losses: int
    idle_turns: int
    collapsed: int | None = None
    """The turn."""


@frozen(kw_only=True)
class Summary:
    """What can be said of a battle without judging it."""

    title: str
    verdict: str
    winner: Side | None
    margin: int
    """The Axis lead."""
    unit: str
    grain: float
    """The least part of the margin that is worth telling. It is a power of two, so that sums are exact."""
    first_turn: int
    """It is later than 1 in a game that was played on from another."""
    services: tuple[Service, ...]


class Topic(StrEnum):
    CHANCE = auto()
    """Of winning, as a turn opens."""
    ARMIES = auto()
    """The margin to be expected from the deal."""
    PHASE = auto()
    """What its dice were worth, and whether it was played amiss."""


class Question(NamedTuple):
    """It is about the orders that lead from one position to a later one, or with no more than `first`, that alone."""

    topic: Topic
    first: int
    last: int = 0


@frozen
class Evidence:
    """All that is needed to answer a question, so that another process can."""

    topic: Topic
    side: Side
    opening: Any
    """The state at its first position."""
    closing: Any = None
    """The state before its last order."""
    orders: tuple[str, ...] = ()
    events: tuple[Event, ...] = ()


@frozen
class Shift:
    unit: str
    to: Cell


@frozen
class Aim:
    source: Cell | None
    target: Cell


@frozen(kw_only=True)
class Course:
    """One way of taking a decision."""

    chance: float
    """Of winning, once it has been taken and before any die is rolled."""
    orders: tuple[str, ...] = ()
    shifts: tuple[Shift, ...] = ()
    aims: tuple[Aim, ...] = ()
    tally: str = ""
    """What it comes to, in a few figures."""


@frozen(kw_only=True)
class Mistake:
    turn: int
    phase: str
    subject: str
    """The division, or whatever else it chiefly concerns."""
    units: tuple[str, ...] = ()
    """Those of the subject."""
    cost: float
    why: Annotated[str, str]
    """It is read from a worker as it stands, since the check on a file's text would refuse the mark of a distance."""
    played: Course
    better: Course
    at_close: bool = False
    """It is shown on the position before the phase's last order, and not on its first."""
    position: int = 0


@frozen
class Finding:
    figure: float
    """The chance, the margin or the worth of the dice."""
    mistake: Mistake | None = None


class Debriefer(Protocol):
    """A battle's `span` runs from the first position that bears its number to the one after its last order."""

    def has_ended(self, events: Sequence[Event], /) -> bool:
        """Whether these events end a battle."""

    def summary(self, record: Record, span: range) -> Summary | None:
        """None if it was given up before there were armies."""

    def questions(self, record: Record, span: range) -> Sequence[Question]:
        """One about the chance in each turn, then one about the armies, and then those about phases."""

    def answer(self, evidence: Evidence) -> Finding:
        """This is the slow part. It rolls no dice, so a battle always has the same debrief."""
