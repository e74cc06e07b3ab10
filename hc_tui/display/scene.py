"""What a presenter hands to the screens: text and glyphs with named inks, and no colours."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum, auto
from itertools import groupby
from typing import NamedTuple, Protocol, TypeVar

from attrs import field

from hc_tui.engine.errors import Refusal
from hc_tui.engine.events import Event
from hc_tui.engine.values import frozen
from hc_tui.geometry.grid import Area, Cell
from hc_tui.sides import Side

HEX_FACE = 3

View_contra = TypeVar("View_contra", contravariant=True)


class Ink(StrEnum):
    # Text.
    TEXT = auto()
    DIM = auto()
    HEADING = auto()
    KEY = auto()
    GOOD = auto()
    BAD = auto()
    WARNING = auto()
    AXIS_TEXT = auto()
    ALLIES_TEXT = auto()
    # Ground.
    DESERT = auto()
    ROAD = auto()
    HILL = auto()
    WOOD = auto()
    VILLAGE = auto()
    WADI = auto()
    CLIFF = auto()
    SEA = auto()
    CLOUD = auto()
    OBJECTIVE = auto()
    WORKS = auto()
    """Those that belong to neither side, or to whoever holds them."""
    AXIS_WORKS = auto()
    ALLIES_WORKS = auto()
    # Counters.
    AXIS = auto()
    ALLIES = auto()
    AXIS_SPENT = auto()
    ALLIES_SPENT = auto()

    @classmethod
    def text_of(cls, side: Side | None) -> "Ink":
        return cls(f"{side}_text") if side else cls.TEXT

    @classmethod
    def of_loss(cls, loser: Side, viewer: Side | None) -> "Ink":
        return cls.WARNING if viewer is None else cls.BAD if loser is viewer else cls.GOOD

    @classmethod
    def works_of(cls, side: Side) -> "Ink":
        return cls(f"{side}_works")

    @classmethod
    def counter_of(cls, side: Side, spent: bool = False) -> "Ink":
        return cls(f"{side}_spent" if spent else side)


class Shade(StrEnum):
    """A wash over the ground, or a highlight on a counter."""

    REACH = auto()
    RISK = auto()
    DANGER = auto()
    RANGE = auto()
    SELECTED = auto()
    TARGET = auto()


class Span(NamedTuple):
    text: str
    ink: Ink = Ink.TEXT
    shade: Shade | None = None


@frozen
class Row:
    """A line of a panel or sheet. `right` is set against the right margin; a row without one may wrap."""

    left: tuple[Span, ...] = ()
    right: tuple[Span, ...] = ()
    rule: str = ""
    units: tuple[str, ...] = ()
    """The units that it stands for, so that a sidebar can follow the cursor."""

    @property
    def text(self) -> str:
        return "  ".join(filter(None, ("".join(span.text for span in part) for part in (self.left, self.right))))


def row(left: str = "", ink: Ink = Ink.TEXT, right: str = "", rule: str = "") -> Row:
    return Row((Span(left, ink),), (Span(right, ink),) if right else (), rule)


@frozen
class Counter:
    id: str
    at: Cell
    text: str
    ink: Ink
    underlined: bool = False


@frozen
class Board:
    """Counters, shades and the cursor are at places, as orders name them. `ground` is what draws those."""

    ground: tuple[tuple[Span, ...], ...]
    """Rows of one-character spans."""
    counters: tuple[Counter, ...]
    hexes: bool = False
    """Each place is a hex, drawn HEX_FACE characters wide with one between. Otherwise it is one character."""
    narrow: bool = False
    """Its hexes are two characters wide with none between, so that a long way can be seen at once."""
    hexsides: bool = False
    """A line of `ground` lies between each row of hexes and the next, for what stands on their sides."""

    @property
    def width(self) -> int:
        return len(self.ground[0])

    @property
    def height(self) -> int:
        return len(self.ground)

    @property
    def area(self) -> Area:
        """Its places."""
        return Area(
            0,
            0,
            (self.width // (2 if self.narrow else HEX_FACE + 1) if self.hexes else self.width) - 1,
            (self.height - 1) // (1 + self.hexsides),
        )

    def drawn_at(self, place: Cell) -> list[Cell]:
        """The characters of a place, from the left."""
        if not self.hexes:
            return [place]
        if self.narrow:
            return [Cell(2 * place.x + place.y % 2 + x, place.y) for x in range(2)]
        return [
            Cell((HEX_FACE + 1) * place.x + 2 * (place.y % 2) + x, place.y * (1 + self.hexsides))
            for x in range(HEX_FACE)
        ]

    def stepped(self, place: Cell, dx: int, dy: int) -> Cell:
        """Up and down keep the column, so that four keys reach every hex. A diagonal goes to the hex that way."""
        if self.hexes and abs(dx) == abs(dy) == 1:
            dx = (dx + 1) // 2 + place.y % 2 - 1
        area = self.area
        return Cell(max(0, min(place.x + dx, area.right)), max(0, min(place.y + dy, area.bottom)))

    def stack_at(self, cell: Cell) -> list[Counter]:
        """From the top."""
        if self.hexes:
            return [counter for counter in self.counters if counter.at == cell]
        return [each for each in self.counters if each.at.y == cell.y and 0 <= cell.x - each.at.x < len(each.text)]

    def counter_at(self, cell: Cell) -> Counter | None:
        return next(iter(self.stack_at(cell)), None)

    def place_of(self, unit: str) -> Cell | None:
        return next((counter.at for counter in self.counters if counter.id == unit), None)


@frozen
class Section:
    """A part of an army's sidebar. Its rows are folded away when there is no room."""

    heading: Row
    rows: tuple[Row, ...] = ()


@frozen
class Sheet:
    """A page of text."""

    title: str
    rows: tuple[Row, ...]


@frozen
class Card:
    """A choice that is shown as a card. One with no `order` cannot be taken."""

    title: str
    rows: tuple[Row, ...]
    order: tuple[str, ...] = ()
    """A whole order, or the start of one that goes on by menus."""
    rule: str = ""


@frozen
class Scene:
    """All that the game screen shows, wherever the cursor is."""

    side: Side
    """Whose army is listed first."""
    title: str
    subtitle: str
    clock: str
    phase: Span
    score: str
    prompt: str
    """It may be `keyed`."""
    aim: str
    """How the viewer wins, in a line."""
    board: Board
    armies: Mapping[Side, tuple[Section, ...]]
    ready: tuple[tuple[str, ...], ...] = ()
    """The units that can still act and await orders, by formation."""
    occupied: tuple[tuple[str, ...], ...] = ()
    """The units that could be given orders, but have standing ones."""
    lesson: tuple[Row, ...] = ()
    """Advice to keep under the map. Like the prompt, it may be `keyed`."""
    anchor: Cell | None = None
    """Where the cursor should be if no unit is ready."""
    opening: tuple[str, ...] = ()
    """The start of the order that this decision is usually answered with."""
    stake: str = ""
    """What the staff would finish if it were given command, where that is more than a battle."""
    cards: tuple[Card, ...] = ()
    """If there are any, they are shown in place of the board, under the `banner`."""
    banner: tuple[Row, ...] = ()


@frozen
class Focus:
    """What the game screen adds for the cursor and the order being built."""

    prompt: str = ""
    rows: tuple[Row, ...] = ()
    shades: Mapping[Cell, Shade] = field(factory=dict)
    ghosts: tuple[Counter, ...] = ()
    """Where units would stand."""


@frozen
class Report:
    """An event as a sentence."""

    text: str
    ink: Ink = Ink.TEXT
    gist: str = ""
    """A run of reports with the same gist is logged as one line: the gist, with their number in place of `{}`."""
    source: Cell | None = None
    target: Cell | None = None
    """Where a blow landed. The playback of a turn lingers on it."""


@frozen
class Viewer:
    """Who is looking."""

    side: Side | None
    commanders: Mapping[Side, str] = field(factory=dict)
    """The names that players have given themselves."""


class Presenter(Protocol[View_contra]):
    @property
    def overlays(self) -> Sequence[str]: ...

    @property
    def legend(self) -> Sequence[Row]:
        """Its counters are as the Axis would see them."""

    def scene(self, view: View_contra) -> Scene: ...

    def focus(self, view: View_contra, partial: Sequence[str], cursor: Cell, unit: str | None = None) -> Focus:
        """`unit` is the one meant, of those at the cursor."""

    def overlay(self, view: View_contra, name: str, unit: str | None, cursor: Cell) -> Focus:
        """Its shades, and any rows to go with them. `unit` is the last that the cursor was on."""

    def label(self, view: View_contra, partial: Sequence[str], word: str) -> Row:
        """A menu's line for one of the words that may follow `partial`."""

    def question(self, view: View_contra, words: Sequence[str]) -> str:
        """What to ask before this order is given, if anything."""

    def excuse(self, view: View_contra, partial: Sequence[str]) -> Refusal:
        """Why no legal order starts with these words."""

    def examine(self, view: View_contra, cursor: Cell) -> Sheet: ...

    def briefing(self, view: View_contra, viewer: Viewer) -> Sequence[Sheet]: ...

    def interludes(
        self, before: View_contra, after: View_contra, events: Sequence[Event], viewer: Viewer
    ) -> Sequence[Sheet]:
        """The sheets to show between two views, such as the result of a battle that these events have ended."""

    def report(self, event: Event, side: Side | None) -> Report: ...

    def summary(self, events: Sequence[Event], side: Side | None) -> str:
        """The upshot of a long run of events in one line, or nothing."""

    def whereabouts(self, view: View_contra) -> str:
        """Where a campaign stands, in a few words, for the list of saves."""


def legend_row(*entries: tuple[str, Ink, str], rule: str = "") -> Row:
    return Row(
        tuple(
            span for text, ink, name in entries for span in (Span(text, ink), Span(f" {name}".ljust(19 - len(text))))
        ),
        rule=rule,
    )


def wash(cells: Iterable[Cell], shade: Shade) -> dict[Cell, Shade]:
    return dict.fromkeys(cells, shade)


def shade_rows(*, risk: str = "", danger: str, zone: str) -> Iterator[Row]:
    """What the washes mean anywhere, each with this rule set's cases of it."""
    meanings = {
        Shade.REACH: "in reach",
        Shade.RISK: risk and f"at a price: {risk}",
        Shade.DANGER: f"dangerous: {danger}",
        Shade.RANGE: f"a zone: {zone}",
    }
    return (Row((Span("    ", Ink.DESERT, shade), Span(f" {text}"))) for shade, text in meanings.items() if text)


def gists(reports: Iterable[Report]) -> Iterator[tuple[int, Report]]:
    """Each report with its place in the list, except that a run of routine ones becomes their gist."""
    for gist, group in groupby(enumerate(reports), key=lambda each: each[1].gist):
        run = list(group)
        if gist and len(run) > 1:
            yield run[0][0], Report(gist.replace("{}", str(len(run))), run[0][1].ink)
        else:
            yield from run
