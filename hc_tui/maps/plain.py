"""A map as plain text."""

from collections.abc import Iterator

from hc_tui.display.map import MapModel
from hc_tui.geometry.grid import Cell
from hc_tui.maps.choice import renderer_for
from hc_tui.maps.legend import legend_rows

_MARGIN = 3
_RULER_STEP = 10
"""In characters, where there is no room to number every column."""


def map_lines(model: MapModel) -> Iterator[str]:
    """With its columns and rows numbered, and its legend."""
    renderer = renderer_for(model.ground)
    drawing, area = renderer.draw(model), model.lattice.area
    step = 1 if renderer.place_width >= len(str(area.right)) + 1 else _RULER_STEP // renderer.columns
    ruler = (f"{x:^{renderer.place_width}}".ljust(step * renderer.columns) for x in range(0, area.width, step))
    yield f"{'':{_MARGIN}} {''.join(ruler)}".rstrip()
    numbers = {renderer.start_of(Cell(0, y)).y: y for y in range(area.height)}
    left, top = renderer.margin
    for line, spans in enumerate(drawing.rows()[top:], top):
        yield f"{numbers.get(line, ''):>{_MARGIN}} {''.join(span.text for span in spans[left:])}".rstrip()
    yield from (row.text for row in legend_rows(drawing.entries(), model.viewer))


def excerpt(model: MapModel, middle: Cell, width: int, height: int) -> list[str]:
    """As much as fits round a place, with no ruler or legend."""
    renderer = renderer_for(model.ground)
    rows, (x, y) = renderer.draw(model).rows(), renderer.start_of(middle)
    left, top = max(0, min(x - width // 2, renderer.width - width)), max(0, min(y - height // 2, len(rows) - height))
    return ["".join(span.text for span in spans[left : left + width]) for spans in rows[top : top + height]]
