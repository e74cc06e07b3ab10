"""A map as characters."""

from collections.abc import Iterable, Iterator

from attrs import frozen

from hc_tui.display.rows import Ink, Row, Shade, Span
from hc_tui.geometry.grid import Area, Cell

HEX_FACE = 3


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
