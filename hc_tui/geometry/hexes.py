"""Hexes with their points north and south. A Cell is a column and a row, and odd rows are shifted east."""

from collections.abc import Set
from enum import StrEnum
from functools import cache

from hc_tui.geometry.grid import Cell

_STEPS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))
"""In half-columns and rows."""
_CORNERS = ((1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1))
"""The clockwise end of each side, in half-columns and thirds of a row."""
_FINE = 1000
_ROW = 1 << 16


class Direction(StrEnum):
    """The sides of a hex, clockwise."""

    EAST = "east"
    SOUTH_EAST = "south-east"
    SOUTH_WEST = "south-west"
    WEST = "west"
    NORTH_WEST = "north-west"
    NORTH_EAST = "north-east"

    def turned(self, sides: int) -> "Direction":
        return DIRECTIONS[(DIRECTIONS.index(self) + sides) % len(DIRECTIONS)]


DIRECTIONS = tuple(Direction)
_STEP_OF = dict(zip(DIRECTIONS, _STEPS, strict=True))


def neighbour(at: Cell, direction: Direction) -> Cell:
    dx, dy = _STEP_OF[direction]
    return _cell(_half_column(at) + dx, at.y + dy)


@cache
def neighbours(at: Cell) -> tuple[Cell, ...]:
    """Some may be off the map."""
    return tuple(neighbour(at, direction) for direction in DIRECTIONS)


def distance(a: Cell, b: Cell) -> int:
    rows = abs(a.y - b.y)
    return rows + max(0, abs(2 * (a.x - b.x) + a.y % 2 - b.y % 2) - rows) // 2


def alongside(at: Cell, start: Cell, end: Cell) -> Cell:
    """Where `at` comes to, if it goes the same way as from `start` to `end`."""
    return _cell(_half_column(at) + _half_column(end) - _half_column(start), at.y + end.y - start.y)


def within(at: Cell, reach: int) -> list[Cell]:
    """Itself included. Some may be off the map."""
    loaded = (Cell(x, y) for y in range(at.y - reach, at.y + reach + 1) for x in range(at.x - reach, at.x + reach + 1))
    return [other for other in loaded if distance(at, other) <= reach]


def is_ahead(at: Cell, facing: Direction, other: Cell) -> bool:
    """Whether `other` is in the front 180 degrees, or on the line that bounds them."""
    return _alignment(at, facing, other) >= 0


def toward(at: Cell, other: Cell) -> Direction:
    return max(DIRECTIONS, key=lambda direction: _alignment(at, direction, other))


def between(a: Cell, b: Cell) -> list[tuple[Cell, Cell]]:
    """The hexes that a line crosses from centre to centre. Each is a pair, which differ only along a side."""
    left = _half_column(a)
    return [
        (_cell(left + x1, a.y + y1), _cell(left + x2, a.y + y2))
        for (x1, y1), (x2, y2) in _crossed(_half_column(b) - left, b.y - a.y)
    ]


def side(a: Cell, b: Cell) -> int:
    """A number for the side that two neighbours share, made from its midpoint."""
    return _number(a) + _number(b)


def crosses(a: Cell, b: Cell, sides: Set[int]) -> bool:
    """Whether a line from centre to centre so much as grazes one of these sides, other than those of its own ends."""
    offsets = _sides_touched(2 * (b.x - a.x) + b.y % 2 - a.y % 2, b.y - a.y)
    return not sides.isdisjoint(map((2 * (a.y * _ROW + 2 * a.x + a.y % 2)).__add__, offsets))


def leaves_by(a: Cell, b: Cell) -> list[int]:
    """The side of `a` that a line to `b` touches, or the two if it goes by a corner."""
    return [2 * _number(a) + step for step in _first_steps(_half_column(b) - _half_column(a), b.y - a.y)]


def rows_of(drawing: str) -> dict[int, str]:
    """A character for each hex, by line of the drawing. Spaces only make it look like hexes."""
    return {number: row for number, line in enumerate(drawing.split("\n")) if (row := "".join(line.split()))}


def _number(at: Cell) -> int:
    return at.y * _ROW + _half_column(at)


@cache
def _first_steps(dx: int, dy: int) -> tuple[int, ...]:
    best = max(x * dx + 3 * y * dy for x, y in _STEPS)
    return tuple(y * _ROW + x for x, y in _STEPS if x * dx + 3 * y * dy == best)


@cache
def _sides_touched(dx: int, dy: int) -> tuple[int, ...]:
    """As offsets. A side is touched unless both of its corners lie to one hand of the line."""
    corners = [dx * y - 3 * dy * x for x, y in _CORNERS]
    reach, length, touched = max(corners), dx * dx + 3 * dy * dy, set()
    for y in range(min(0, dy) - 1, max(0, dy) + 2):
        # Only the hexes of this row that are near enough to the line.
        ends = sorted((3 * dx * y + edge) // (3 * dy) for edge in (-reach, reach)) if dy else sorted((0, dx))
        for x in range(ends[0], ends[1] + 1):
            if (x + y) % 2 or not 0 < x * dx + 3 * y * dy < length:
                continue
            off = 3 * (dx * y - dy * x)
            for n, (across, down) in enumerate(_STEPS):
                if (off + corners[n - 1]) * (off + corners[n]) <= 0 and (x + across, y + down) not in (
                    (0, 0),
                    (dx, dy),
                ):
                    touched.add((2 * y + down) * _ROW + 2 * x + across)
    return tuple(sorted(touched))


@cache
def _crossed(dx: int, dy: int) -> list[tuple[tuple[int, int], ...]]:
    """The line is nudged a hair each way, which changes a hex only where it runs along a side."""
    q, r = (dx - dy) // 2, dy
    steps = max(abs(q), abs(r), abs(q + r))
    scale = steps * _FINE
    return [
        tuple(_rounded(q * step * _FINE + nudge, r * step * _FINE + 2 * nudge, scale) for nudge in (1, -1))
        for step in range(1, steps)
    ]


def _rounded(q: int, r: int, scale: int) -> tuple[int, int]:
    """The hex that holds a point, whose axial coordinates are in parts of `scale`."""
    exact = (q, r, -q - r)
    whole = [(2 * each + scale) // (2 * scale) for each in exact]
    worst = max(range(3), key=lambda axis: abs(whole[axis] * scale - exact[axis]))
    whole[worst] -= sum(whole)
    return 2 * whole[0] + whole[1], whole[1]


def _alignment(at: Cell, direction: Direction, other: Cell) -> int:
    dx, dy = _STEP_OF[direction]
    # A row is the square root of three half-columns tall.
    return dx * (_half_column(other) - _half_column(at)) + 3 * dy * (other.y - at.y)


def _half_column(at: Cell) -> int:
    return 2 * at.x + at.y % 2


def _cell(half_column: int, row: int) -> Cell:
    return Cell(half_column // 2, row)
