"""A widget that sends the terminal only the characters that changed."""

from collections.abc import Callable, Iterator

from rich.segment import Segment
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from hc_tui.ui.look import Line

Painter = Callable[[int, int], list[Line]]
"""Given a width and a height, makes exactly that many lines of exactly that width."""

SMALLEST = (80, 24)
_WORTH_SKIPPING = 8
"""Moving the cursor costs about as many bytes as this many unchanged characters."""


class Canvas(Widget):
    def __init__(self, painter: Painter, id: str, any_size: bool = False) -> None:
        super().__init__(id=id)
        self._painter = painter
        self._any_size = any_size
        self._lines: list[Line] = []
        self._painted: Size | None = None

    def redraw(self) -> None:
        if not (self.is_mounted and self.display and self._painted == self.size):
            # It will be painted whole when it is next shown.
            self._painted = None
            self.refresh()
            return
        before, self._lines = self._lines, self._paint()
        changes = [
            Region(x, y, width, 1)
            for y, (old, new) in enumerate(zip(before, self._lines, strict=True))
            if old != new
            for x, width in _changed_runs(old, new)
        ]
        if changes:
            self.refresh(*changes)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Lines arrive fully styled, so Textual's pass for padding, borders and colour filters is skipped.
        if self._painted != self.size:
            self._lines, self._painted = self._paint(), self.size
        return [Strip(self._lines[y], self.size.width).crop(crop.x, crop.right).simplify() for y in crop.line_range]

    def _paint(self) -> list[Line]:
        width, height = self.size
        if self._any_size or has_room(*self.app.size):
            return self._painter(width, height)
        return [[Segment(" " * width)]] * height


def has_room(width: int, height: int) -> bool:
    return width >= SMALLEST[0] and height >= SMALLEST[1]


def _changed_runs(old: Line, new: Line) -> Iterator[tuple[int, int]]:
    before, after = ([(char, style) for text, style, _ in line for char in text] for line in (old, new))
    width = Segment.get_line_length(new)
    if not len(before) == len(after) == width:
        # A wide character: places in the text are not columns.
        yield 0, width
        return
    start = end = -_WORTH_SKIPPING - 1
    for x in (x for x in range(width) if before[x] != after[x]):
        if x - end > _WORTH_SKIPPING:
            if start >= 0:
                yield start, end - start
            start = x
        end = x + 1
    if start >= 0:
        yield start, end - start
