"""Maps that a scenario draws with a character for each place: their limits, and their faults."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum

from hc_tui.engine.validation import Fault, Place
from hc_tui.geometry.grid import Area
from hc_tui.geometry.hexes import rows_of


def no_larger_than(widest: int, tallest: int) -> Callable[[str], str]:
    """For a field's `Annotated` type."""

    def check(drawing: str) -> str:
        rows = rows_of(drawing).values()
        if len(rows) > tallest or max(map(len, rows), default=0) > widest:
            raise ValueError(f"The map is larger than the limit of {widest} by {tallest} hexes")
        return drawing

    return check


def legend_of(terrain: type[StrEnum]) -> dict[str, str]:
    return {str(each): each.name.lower().replace("_", " ") for each in terrain}


def drawing_faults(
    drawing: str, legend: Mapping[str, str], place: Place, least: tuple[int, int], places: str = "hexes"
) -> Iterator[Fault]:
    rows, key = rows_of(drawing), "   ".join(f"{char} {name}" for char, name in legend.items())
    usual = next((length for length, _ in Counter(map(len, rows.values())).most_common()), 0)
    if usual < least[0] or len(rows) < least[1]:
        yield Fault(place, f"The map is {usual} by {len(rows)} {places}. Make it at least {least[0]} by {least[1]}.")
    for y, (line, row) in enumerate(rows.items()):
        if stray := next((char for char in row if char not in legend), None):
            yield Fault(place, f"The map has a {stray!r} at {row.index(stray)},{y}. Use one of: {key}", line)
        if len(row) != usual:
            text = f"Row {y} of the map has {len(row)} {places}, and most have {usual}. Make them the same."
            yield Fault(place, text, line)


def bounds(area: Area) -> str:
    return f"The map runs from 0,0 to {area.right},{area.bottom}."
