"""The answers that a conversation gives, in whichever form."""

from collections.abc import Sequence
from typing import Protocol

from hc_tui.display.rows import Sheet
from hc_tui.engine.decisions import Decision, Outcome, Preview
from hc_tui.engine.errors import Refusal
from hc_tui.engine.events import Event
from hc_tui.engine.grammar import Choices
from hc_tui.text.measuring import Measurement


class Voice(Protocol):
    def begin(self) -> None: ...

    def say(self, lines: Sequence[str]) -> None: ...

    def events(self, events: Sequence[Event]) -> None: ...

    def sheets(self, sheets: Sequence[Sheet]) -> None:
        """What a screen would show unasked, such as the result of a battle."""

    def choices(self, partial: Sequence[str], choices: Choices) -> None: ...

    def odds(self, preview: Preview, remarks: Sequence[str]) -> None: ...

    def measured(self, found: Measurement) -> None: ...

    def hinted(self, sentence: str, orders: Sequence[str]) -> None: ...

    def refused(self, refusal: Refusal) -> None: ...

    def blank(self) -> None:
        """Answer an empty line."""

    def ask(self, decision: Decision) -> None:
        """Close an answer while the game goes on."""

    def end(self, outcome: Outcome) -> None: ...

    def suspended(self) -> None: ...
