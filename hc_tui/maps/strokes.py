"""Lines of fire and routes, as characters to lay over the ground."""

from collections.abc import Iterator
from itertools import pairwise

from hc_tui.display.map import Overlay
from hc_tui.geometry.grid import Cell
from hc_tui.maps.renderer import Renderer

_FOOTSTEP = "o"


def strokes_of(overlay: Overlay, renderer: Renderer) -> dict[Cell, str]:
    strokes: dict[Cell, str] = {}
    for path in overlay.paths:
        for start, end in pairwise(map(renderer.middle_of, path)):
            strokes |= {at: _FOOTSTEP for at in (start, *_between(start, end)) if at.x % 2 == 0 or start.x == end.x}
    for line in overlay.lines_of_fire:
        if line.source:
            start, end = renderer.middle_of(line.source), renderer.middle_of(line.target)
            strokes |= dict.fromkeys(_between(start, end), _slope(end.x - start.x, end.y - start.y))
    return {at: char for at, char in strokes.items() if 0 <= at.x < renderer.width and 0 <= at.y < renderer.height}


def _between(start: Cell, end: Cell) -> Iterator[Cell]:
    dx, dy = end.x - start.x, end.y - start.y
    # A slanting line has one stroke to a row, or it would be drawn double.
    steps = abs(dx) if _slope(dx, dy) == "-" else abs(dy)
    return (start.shifted(round(dx * step / steps), round(dy * step / steps)) for step in range(1, steps))


def _slope(dx: int, dy: int) -> str:
    if abs(dx) > 2 * abs(dy):
        return "-"
    if 2 * abs(dx) < abs(dy):
        return "|"
    return "\\" if dx * dy > 0 else "/"
