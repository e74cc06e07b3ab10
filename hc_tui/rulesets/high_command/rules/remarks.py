"""What a player's staff says of standing orders. Only its own side hears it."""

from enum import StrEnum, auto
from typing import ClassVar

from attrs import frozen

from hc_tui.engine.events import Event, Facts
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.high_command.rules.notes import Assignment, Intent
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.sides import Side


class Halt(StrEnum):
    CONTACT = auto()
    ARRIVED = auto()
    HQ_HIT = auto()
    BREACHED = auto()
    QUARRY_GONE = auto()
    BLOCKED = auto()


@frozen
class Ordered(Event):
    """A standing order was taken."""

    kind: ClassVar = "ordered"
    remark: ClassVar = True
    rule: ClassVar = Rule.STANDING_ORDERS
    side: Side
    formation: str
    mission: Assignment
    goal: Cell | None
    target: str
    units: tuple[str, ...] = ()

    @property
    def facts(self) -> Facts:
        return Facts(self.side, self.units, to=self.goal)


@frozen
class Intended(Event):
    """A division was given an intent."""

    kind: ClassVar = "intended"
    remark: ClassVar = True
    rule: ClassVar = Rule.STANDING_ORDERS
    side: Side
    formation: str
    intent: Intent
    units: tuple[str, ...] = ()


@frozen
class Harried(Event):
    """Aircraft were given a standing target, or called off it."""

    kind: ClassVar = "harried"
    remark: ClassVar = True
    rule: ClassVar = Rule.STANDING_ORDERS
    side: Side
    formation: str
    called_off: bool
    targets: tuple[str, ...] = ()


@frozen
class Halted(Event):
    """A standing order has stopped."""

    kind: ClassVar = "halted"
    remark: ClassVar = True
    rule: ClassVar = Rule.STANDING_ORDERS
    side: Side
    formation: str
    why: Halt
    units: tuple[str, ...] = ()


TYPES = (Ordered, Intended, Harried, Halted)
