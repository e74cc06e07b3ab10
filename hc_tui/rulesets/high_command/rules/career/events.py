"""What can happen between the battles of a career."""

from typing import ClassVar

from attrs import frozen

from hc_tui.engine.events import Event
from hc_tui.engine.throws import Roll
from hc_tui.rulesets.high_command.rules.career.state import Finish
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.sides import Side

GAMBLE = "gamble"


@frozen
class Appointed(Event):
    kind: ClassVar = "appointed"
    rule: ClassVar = Rule.CAREER
    side: Side
    command: str


@frozen
class Promoted(Event):
    kind: ClassVar = "promoted"
    side: Side
    formation: str
    trait: str
    name: str

    @property
    def rule(self) -> str:
        return self.trait


@frozen
class Answered(Event):
    kind: ClassVar = "answered"
    side: Side
    signal: str
    name: str
    answer: str
    roll: Roll | None = None

    @property
    def rule(self) -> str:
        return self.signal

    @property
    def results(self) -> tuple[str, ...]:
        return (GAMBLE,) if self.roll and self.roll.passed else ()


@frozen
class CorpsRested(Event):
    kind: ClassVar = "corps-rested"
    rule: ClassVar = Rule.CORPS
    side: Side


@frozen
class OperationChosen(Event):
    kind: ClassVar = "operation-chosen"
    rule: ClassVar = Rule.OPERATIONS
    side: Side
    mission: str
    place: str


@frozen
class Bought(Event):
    kind: ClassVar = "bought"
    rule: ClassVar = Rule.BUYING
    side: Side
    name: str
    formation: str
    price: int


@frozen
class CareerEnded(Event):
    kind: ClassVar = "career-ended"
    rule: ClassVar = Rule.CAREER
    side: Side
    fate: Finish


TYPES = (Appointed, Promoted, Answered, CorpsRested, OperationChosen, Bought, CareerEnded)
