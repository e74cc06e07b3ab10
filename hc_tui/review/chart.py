"""Each side's points, turn by turn, drawn in ASCII."""

from collections.abc import Iterator, Mapping

from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.sides import Side

_HEIGHT = 6
_LABEL = 7
_MARKS = {Side.AXIS: "x", Side.ALLIES: "o"}
_BOTH = "*"


def chart(points: Mapping[int, Mapping[Side, int]], width: int) -> Iterator[Row]:
    """If not every turn fits, those shown are evenly spaced and end with the last."""
    most = max(1, *(score for scores in points.values() for score in scores.values()))
    cell = max(3, len(str(max(most, *points))) + 1)
    stride = -(-len(points) // ((width - _LABEL) // cell))
    turns = list(points)[::-stride][::-1]
    height = min(_HEIGHT, most)

    def mark(turn: int, level: int) -> Span:
        match [side for side in Side if round(points[turn][side] * height / most) == level]:
            case []:
                return Span(" " * cell)
            case [side]:
                return Span(_MARKS[side].rjust(cell), Ink.text_of(side))
        return Span(_BOTH.rjust(cell))

    for level in range(height, -1, -1):
        scale = {height: most, 0: 0}.get(level, "")
        yield Row((Span(f"{scale} |".rjust(_LABEL), Ink.DIM), *(mark(turn, level) for turn in turns)))
    yield row("Turn".ljust(_LABEL) + "".join(str(turn).rjust(cell) for turn in turns), Ink.DIM)
    for side in Side:
        scores = "".join(str(points[turn][side]).rjust(cell) for turn in turns)
        yield row(side.noun.ljust(_LABEL) + scores, Ink.text_of(side))


def legend() -> str:
    return ", ".join([*(f"{mark} {side.noun}" for side, mark in _MARKS.items()), f"{_BOTH} both"])
