"""What the screens ask of a rule set."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from hc_tui.display.map import LegendNotes
from hc_tui.display.rows import Row, Sheet
from hc_tui.display.scene import Focus, Report, Scene, Viewer
from hc_tui.engine.errors import Refusal
from hc_tui.engine.events import Event
from hc_tui.geometry.grid import Cell
from hc_tui.sides import Side

View_contra = TypeVar("View_contra", contravariant=True)


class Presenter(Protocol[View_contra]):
    @property
    def overlays(self) -> Sequence[str]: ...

    @property
    def legend_notes(self) -> LegendNotes: ...

    def scene(self, view: View_contra) -> Scene: ...

    def focus(self, view: View_contra, partial: Sequence[str], cursor: Cell, unit: str | None = None) -> Focus:
        """`unit` is the one meant, of those at the cursor."""

    def overlay(self, view: View_contra, name: str, unit: str | None, cursor: Cell) -> Focus:
        """Its shades, and any rows to go with them. `unit` is the last that the cursor was on."""

    def label(self, view: View_contra, partial: Sequence[str], word: str) -> Row:
        """A menu's line for one of the words that may follow `partial`."""

    def confirmation(self, view: View_contra, words: Sequence[str]) -> str:
        """What to ask before this order is given, if anything."""

    def why_not(self, view: View_contra, partial: Sequence[str]) -> Refusal:
        """Why no legal order starts with these words."""

    def examine(self, view: View_contra, cursor: Cell) -> Sheet: ...

    def briefing(self, view: View_contra, viewer: Viewer) -> Sequence[Sheet]: ...

    def interludes(
        self, before: View_contra, after: View_contra, events: Sequence[Event], viewer: Viewer
    ) -> Sequence[Sheet]:
        """The sheets to show between two views, such as the result of a battle that these events have ended."""

    def describe_event(self, event: Event, side: Side | None) -> Report: ...

    def summary(self, events: Sequence[Event], side: Side | None) -> str:
        """The upshot of a long run of events in one line, or nothing."""

    def whereabouts(self, view: View_contra) -> str:
        """Where a campaign stands, in a few words, for the list of saves."""
