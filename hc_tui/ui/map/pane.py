"""The battlefield: ground, shading, counters and cursor, scrolled in jumps."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from attrs import evolve, field, frozen
from rich.segment import Segment
from rich.style import Style

from hc_tui.display.board import Board, Counter
from hc_tui.display.rows import Ink, Shade
from hc_tui.geometry.grid import Cell
from hc_tui.ui.typesetter import Line, Typesetter

_Glyphs = list[list[tuple[str, Style]]]
_UNDERLINE = Style(underline=True)
_MARGIN = (4, 3)
"""How near the cursor may come to the edge of the view before it scrolls."""
_STEP = (4, 2)
"""The most that one arrow key moves it. After a longer leap it needs more room, to show what is around it."""


@frozen
class Picture:
    """All that the map shows but the cursor."""

    board: Board
    shades: Mapping[Cell, Shade] = field(factory=dict)
    ghosts: Sequence[Counter] = ()
    picking_place: bool = False
    """The cursor is then one place, even on a counter."""
    top: str | None = None
    """The unit to show, of those in its stack."""

    def in_characters(self) -> "Picture":
        """The same, on a board whose places are its characters."""
        board = self.board
        if not board.hexes:
            return self

        def drawn(counters: Sequence[Counter]) -> tuple[Counter, ...]:
            return tuple(evolve(counter, at=board.drawn_at(counter.at)[0]) for counter in counters)

        shades = {
            char: shade
            for place, shade in self.shades.items()
            if board.area.holds(place)
            for char in board.drawn_at(place)
        }
        stacked = sorted(board.counters, key=lambda counter: counter.id != self.top)[::-1]
        return Picture(Board(board.ground, drawn(stacked)), shades, drawn(self.ghosts), self.picking_place)


class Scale(NamedTuple):
    """How many columns and lines of the screen each character of a board takes."""

    x: int = 1
    y: int = 1


class MapPane:
    def __init__(self) -> None:
        self.scale = Scale()
        self.origin = Cell(0, 0)
        self._cursor = Cell(0, 0)
        self._drawn: tuple[Picture, Scale, Typesetter] | None = None
        self._glyphs: _Glyphs = []
        self._lines: dict[tuple[int, int, int], Line] = {}

    def paint(
        self, typesetter: Typesetter, picture: Picture, eye: Cell | None, cursor: bool, width: int, height: int
    ) -> list[Line]:
        """The place `eye` is kept in view, and is drawn if it is the `cursor`."""
        board, scale = picture.board, self.scale
        if self._drawn != (picture, scale, typesetter):
            self._drawn, self._glyphs, self._lines = (
                (picture, scale, typesetter),
                _glyphs(typesetter, picture.in_characters(), scale),
                {},
            )
        middle = self.origin.shifted(width // scale.x // 2, height // scale.y // 2)
        place, eye = eye or middle, board.drawn_at(eye)[0] if eye else middle
        self._scroll(eye, cursor, board, width // scale.x, height // scale.y)
        left, top = self.origin.x * scale.x, self.origin.y * scale.y
        rows = range(top, min(top + height, board.height * scale.y))
        north, south, west, east = typesetter.arrows
        beyond = west * (left > 0), east * (left + width < board.width * scale.x - board.hexes)
        lines = []
        for y in rows:
            more = north if y == top > 0 else south if y == rows[-1] < board.height * scale.y - 1 else ""
            is_middle = beyond != ("", "") and abs(y - rows[len(rows) // 2]) <= 1
            if more or is_middle or (cursor and y // scale.y == eye.y):
                glyphs = self._with_cursor(typesetter, picture, y, place) if cursor else self._glyphs[y]
                glyphs = _with_arrows(typesetter, glyphs[left : left + width], more)
                lines.append(_line(_with_side_arrows(typesetter, glyphs, beyond) if is_middle else glyphs))
            else:
                if (y, left, width) not in self._lines:
                    self._lines[y, left, width] = _line(self._glyphs[y][left : left + width])
                lines.append(self._lines[y, left, width])
        return typesetter.padded(lines, width, height)

    def _scroll(self, eye: Cell, is_cursor: bool, board: Board, columns: int, lines: int) -> None:
        margin = _MARGIN
        if is_cursor:
            if abs(eye.x - self._cursor.x) > _STEP[0] or abs(eye.y - self._cursor.y) > _STEP[1]:
                margin = (max(margin[0], columns // 4), max(margin[1], lines // 4))
            self._cursor = eye
        self.origin = Cell(
            _scrolled(self.origin.x, eye.x, columns, board.width, margin[0]),
            _scrolled(self.origin.y, eye.y, lines, board.height, margin[1]),
        )

    def _with_cursor(self, typesetter: Typesetter, picture: Picture, y: int, cursor: Cell) -> list[tuple[str, Style]]:
        glyphs = self._glyphs[y]
        if y // self.scale.y != picture.board.drawn_at(cursor)[0].y:
            return glyphs
        ghost = next((ghost for ghost in picture.ghosts if ghost.at == cursor), None)
        counter = ghost if picture.picking_place else picture.board.counter_at(cursor)
        chars = picture.board.drawn_at(counter.at if counter else cursor)
        start, length = chars[0].x, len(counter.text) if counter else len(chars)
        under = range(start * self.scale.x, (start + length) * self.scale.x)
        mark = typesetter.palette.cursor if counter else typesetter.palette.ground_cursor
        if counter and counter.at in picture.shades:
            # Over a highlight, the cursor would turn it black.
            mark = typesetter.palette[counter.ink] + mark
        return [(char, style + mark if x in under else style) for x, (char, style) in enumerate(glyphs)]


def _glyphs(typesetter: Typesetter, picture: Picture, scale: Scale) -> _Glyphs:
    palette, board = typesetter.palette, picture.board
    glyphs = [[(char, palette[ink]) for char, ink, _ in row] for row in board.ground]
    for (x, y), shade in picture.shades.items():
        if 0 <= x < board.width and 0 <= y < board.height:
            glyphs[y][x] = palette.shaded(board.ground[y][x].text, board.ground[y][x].ink, shade)
    if scale != Scale():
        glyphs = [_stretched(row, scale.x, first=part == 0) for row in glyphs for part in range(scale.y)]
    elsewhere = {ghost.id for ghost in picture.ghosts}
    counters = (*(each for each in board.counters if each.id not in elsewhere), *picture.ghosts)
    # Brackets go down first, so that they never hide a neighbour.
    for counter in counters:
        if brackets := palette.brackets.get(picture.shades.get(counter.at, "")):
            line = glyphs[counter.at.y * scale.y]
            sides = counter.at.x * scale.x - 1, (counter.at.x + len(counter.text)) * scale.x
            for x, bracket in zip(sides, brackets, strict=True):
                if 0 <= x < len(line):
                    line[x] = (bracket, palette[Ink.KEY])
    places = {counter.at for counter in counters}
    for counter in counters:
        style = palette.highlighted(counter.ink, picture.shades.get(counter.at))
        width, x, y = len(counter.text) * scale.x, counter.at.x * scale.x, counter.at.y * scale.y
        glyphs[y][x : x + width] = [
            (char, style + _UNDERLINE if counter.underlined and char in counter.text else style)
            for char in counter.text.center(width)
        ]
        # A seam of sand parts a large counter from one right below it, or they would be one block.
        is_stacked = scale.x > 1 and counter.at.shifted(0, 1) in places
        foot = ("_", style + Style(color=palette[Ink.DESERT].bgcolor)) if is_stacked else (" ", style)
        for line in glyphs[y + 1 : y + scale.y]:
            line[x : x + width] = [foot] * width
    return glyphs


def _stretched(row: list[tuple[str, Style]], scale: int, first: bool) -> list[tuple[str, Style]]:
    """A measuring dot stays one dot; all other ground fills its larger cell."""
    return [
        (" " if char == "." and (part or not first) else char, style) for char, style in row for part in range(scale)
    ]


def _with_arrows(typesetter: Typesetter, glyphs: list[tuple[str, Style]], arrow: str) -> list[tuple[str, Style]]:
    """Mark the corners of an edge beyond which there is more table."""
    if not arrow:
        return glyphs
    mark = (arrow, typesetter.palette[Ink.KEY])
    return [
        mark if not 3 <= x < len(glyphs) - 3 and not glyph[0].isalnum() else glyph for x, glyph in enumerate(glyphs)
    ]


def _with_side_arrows(
    typesetter: Typesetter, glyphs: list[tuple[str, Style]], arrows: tuple[str, str]
) -> list[tuple[str, Style]]:
    for end, arrow in zip((0, -1), arrows, strict=True):
        if arrow and not glyphs[end][0].isalnum():
            glyphs[end] = (arrow, typesetter.palette[Ink.KEY])
    return glyphs


def _line(glyphs: Sequence[tuple[str, Style]]) -> Line:
    return [Segment("".join(map(itemgetter(0), run)), style) for style, run in groupby(glyphs, itemgetter(1))]


def _scrolled(start: int, eye: int, visible: int, whole: int, margin: int) -> int:
    if not start + margin <= eye < start + visible - margin:
        start = eye - visible // 2
    return max(0, min(start, whole - visible))
