"""The battlefield: ground, shading, counters and cursor, scrolled in jumps."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from hc_tui.display.badges import ink_of
from hc_tui.display.map import MapModel
from hc_tui.display.rows import Ink
from hc_tui.geometry.grid import Cell
from hc_tui.maps.choice import renderer_for
from hc_tui.maps.drawing import Drawing
from hc_tui.maps.renderer import Renderer
from hc_tui.ui.typesetter import Line, Typesetter

_Glyphs = list[list[tuple[str, Style]]]
_UNDERLINE = Style(underline=True)
_MARGIN = (4, 3)
"""How near the cursor may come to the edge of the view before it scrolls."""
_STEP = (4, 2)
"""The most that one arrow key moves it. After a longer leap it needs more room, to show what is around it."""


class Scale(NamedTuple):
    """How many columns and lines of the screen each character of a drawing takes."""

    x: int = 1
    y: int = 1


class MapPane:
    def __init__(self) -> None:
        self.scale = Scale()
        self.origin = Cell(0, 0)
        self._cursor = Cell(0, 0)
        self._drawn: tuple[MapModel, Scale, Typesetter] | None = None
        self._drawing = Drawing((), {}, ())
        self._glyphs: _Glyphs = []
        self._lines: dict[tuple[int, int, int], Line] = {}

    def paint(
        self,
        typesetter: Typesetter,
        model: MapModel,
        eye: Cell | None,
        cursor: bool,
        width: int,
        height: int,
        picking_place: bool = False,
    ) -> list[Line]:
        """The place `eye` is kept in view, and is drawn if it is the `cursor`.

        While `picking_place`, the cursor is one place even on a counter.
        """
        renderer, scale = renderer_for(model.ground), self.scale
        if self._drawn != (model, scale, typesetter):
            self._drawn, self._drawing, self._lines = (model, scale, typesetter), renderer.draw(model), {}
            self._glyphs = _glyphs(typesetter, self._drawing, scale)
        middle = self.origin.shifted(width // scale.x // 2, height // scale.y // 2)
        place, eye = eye or middle, renderer.start_of(eye) if eye else middle
        self._scroll(eye, cursor, renderer, width // scale.x, height // scale.y)
        left, top = self.origin.x * scale.x, self.origin.y * scale.y
        rows = range(top, min(top + height, renderer.height * scale.y))
        north, south, west, east = typesetter.arrows
        beyond = west if left > 0 else "", east if left + width < renderer.width * scale.x - model.lattice.hexes else ""
        lines = []
        for y in rows:
            more = north if y == top > 0 else south if y == rows[-1] < renderer.height * scale.y - 1 else ""
            is_middle = beyond != ("", "") and abs(y - rows[len(rows) // 2]) <= 1
            has_cursor = cursor and y // scale.y == eye.y
            if more or is_middle or has_cursor:
                glyphs = (
                    self._with_cursor(typesetter, model, y, place, picking_place) if has_cursor else self._glyphs[y]
                )
                glyphs = _with_arrows(typesetter, glyphs[left : left + width], more)
                lines.append(_line(_with_side_arrows(typesetter, glyphs, beyond) if is_middle else glyphs))
            else:
                if (y, left, width) not in self._lines:
                    self._lines[y, left, width] = _line(self._glyphs[y][left : left + width])
                lines.append(self._lines[y, left, width])
        return typesetter.padded(lines, width, height)

    def _scroll(self, eye: Cell, is_cursor: bool, renderer: Renderer, columns: int, lines: int) -> None:
        margin = _MARGIN
        if is_cursor:
            if abs(eye.x - self._cursor.x) > _STEP[0] or abs(eye.y - self._cursor.y) > _STEP[1]:
                margin = (max(margin[0], columns // 4), max(margin[1], lines // 4))
            self._cursor = eye
        self.origin = Cell(
            _scrolled(self.origin.x, eye.x, columns, renderer.width, margin[0]),
            _scrolled(self.origin.y, eye.y, lines, renderer.height, margin[1]),
        )

    def _with_cursor(
        self, typesetter: Typesetter, model: MapModel, y: int, cursor: Cell, picking_place: bool
    ) -> list[tuple[str, Style]]:
        renderer = renderer_for(model.ground)
        ghost = next((ghost for ghost in model.overlay.ghosts if ghost.at == cursor), None)
        counter = ghost if picking_place else model.counter_at(cursor)
        start = renderer.start_of(counter.at if counter else cursor)
        length = renderer.width_of(counter) if counter else renderer.place_width
        under = range(start.x * self.scale.x, (start.x + length) * self.scale.x)
        mark = typesetter.palette.cursor if counter else typesetter.palette.ground_cursor
        if counter and start in self._drawing.shades:
            # Over a highlight, the cursor would turn it black.
            mark = typesetter.palette[ink_of(counter)] + mark
        return [(char, style + mark if x in under else style) for x, (char, style) in enumerate(self._glyphs[y])]


def _glyphs(typesetter: Typesetter, drawing: Drawing, scale: Scale) -> _Glyphs:
    palette = typesetter.palette
    glyphs = [[(char, palette[ink]) for char, ink, _ in row] for row in drawing.ground]
    for (x, y), shade in drawing.shades.items():
        glyphs[y][x] = palette.shaded(drawing.ground[y][x].char, drawing.ground[y][x].ink, shade)
    if scale != Scale():
        glyphs = [_stretched(row, scale.x, first=part == 0) for row in glyphs for part in range(scale.y)]
    # Brackets go down first, so that they never hide a neighbour.
    for at, face in drawing.faces:
        if brackets := palette.brackets.get(drawing.shades.get(at, "")):
            line = glyphs[at.y * scale.y]
            sides = at.x * scale.x - 1, (at.x + len(face.text)) * scale.x
            for x, bracket in zip(sides, brackets, strict=True):
                if 0 <= x < len(line):
                    line[x] = (bracket, palette[Ink.KEY])
    places = {at for at, _ in drawing.faces}
    for at, face in drawing.faces:
        style = palette.highlighted(face.ink, drawing.shades.get(at))
        width, x, y = len(face.text) * scale.x, at.x * scale.x, at.y * scale.y
        glyphs[y][x : x + width] = [
            (char, style + _UNDERLINE if face.underlined and char in face.text else style)
            for char in face.text.center(width)
        ]
        # A seam of sand parts a large counter from one right below it, or they would be one block.
        is_stacked = scale.x > 1 and at.shifted(0, 1) in places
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
