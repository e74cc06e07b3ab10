"""The title screen's picture: the coast from El Agheila to Alexandria, drawn to fill the window."""

from bisect import bisect
from functools import lru_cache
from itertools import groupby

from hc_tui.display.rows import Ink
from hc_tui.ui.palette import BASIC, MONO
from hc_tui.ui.typesetter import Line, Typesetter

_WEST, _EAST, _NORTH, _SOUTH = 18.4, 30.6, 33.0, 30.2
_COAST = (
    *((18.0, 30.9), (18.6, 30.45), (19.2, 30.35), (19.6, 30.42), (20.0, 30.9), (20.1, 32.1), (20.55, 32.55)),
    *((21.1, 32.77), (21.7, 32.93), (22.2, 32.9), (22.64, 32.76), (23.1, 32.6), (23.35, 32.18), (23.96, 32.08)),
    *((24.9, 31.98), (25.17, 31.55), (25.92, 31.61), (27.24, 31.35), (27.9, 31.1), (28.4, 31.08), (28.95, 30.84)),
    *((29.5, 30.95), (29.9, 31.2), (31.0, 31.55)),
)
"""Longitudes and latitudes, from west to east."""
_TOWNS = {"Tobruk": 23.96, "Benghazi": 20.2, "El Alamein": 28.95, "Matruh": 27.24, "Derna": 22.64, "Sollum": 25.17}
"""By longitude. Where names would touch, the first listed is kept."""
_FEATURES = (
    (21.6, 32.15, 0.8, 0.3, "^", Ink.HILL),  # The Jebel Akhdar.
    (25.9, 30.95, 0.9, 0.1, "^", Ink.HILL),  # The escarpment.
    (27.9, 29.6, 1.3, 0.4, "%", Ink.CLIFF),  # The Qattara Depression.
)
"""Each is an oval: its middle, its two half-axes, and its sign."""
_FRONT = 23.4
"""The Gazala line."""
_AXIS, _ALLIES = ("M1 H1", "T1 T1 A1", "T2 R2 E2", "T2 H2"), ("m1 a1", "m1 h1 c2", "r2 c2", "c2 h2")
_NAME = (
    "##  ##  #####      ###### ##  ## ##",
    "##  ## ##            ##   ##  ## ##",
    "###### ##     ####   ##   ##  ## ##",
    "##  ## ##            ##   ##  ## ##",
    "##  ##  #####        ##    ####  ##",
)
_MOTTO = "The desert war, 1940-43"


@lru_cache(maxsize=2)
def backdrop(typesetter: Typesetter, width: int, height: int, desert: int) -> list[Line]:
    """The last `desert` rows are left to the menu, and the rest is shared between the name and the coast."""
    picture = _Picture(width, height, desert)
    picture.draw_land()
    picture.draw_armies()
    picture.draw_towns()
    # Without colour, a solid letter would not show.
    picture.draw_name("#" if typesetter.theme in (BASIC, MONO) else " ")
    runs = (groupby(line, key=lambda glyph: glyph[1]) for line in picture.glyphs)
    return [[typesetter.text("".join(char for char, _ in run), ink) for ink, run in line] for line in runs]


class _Picture:
    def __init__(self, width: int, height: int, desert: int) -> None:
        self._width, self._height = width, height
        room = height - desert
        self._size = 2 if room >= 26 and width >= 2 * len(_NAME[0]) + 8 else 1
        self._top = max(0, min(2, room // 6 - 1))
        self._north = self._top + len(_NAME) * self._size + 1 + self._top
        # A character is about twice as tall as it is wide.
        true_to_scale = round(width / (_EAST - _WEST) * (_NORTH - _SOUTH) * 0.6)
        self._rows_a_degree = max(3, min(true_to_scale, room - self._north + 2)) / (_NORTH - _SOUTH)
        self._shore = [self._row(_coast_at(self._longitude(x))) for x in range(width)]
        self.glyphs = [[self._ground(x, y) for x in range(width)] for y in range(height)]

    def draw_land(self) -> None:
        for longitude, latitude, across, down, sign, ink in _FEATURES:
            middle, radius = self._row(latitude), down * self._rows_a_degree + 0.3
            for y in range(round(middle - radius), round(middle + radius) + 1):
                for x in range(self._width):
                    is_inside = ((self._longitude(x) - longitude) / across) ** 2 + ((y - middle) / radius) ** 2 < 1
                    if is_inside and y > self._shore[x]:
                        self._put(x, y, sign, ink)
        for x, y in enumerate(self._shore):
            self._put(x, y, "=", Ink.ROAD)

    def draw_armies(self) -> None:
        front = self._column(_FRONT)
        top = self._shore[front] + 2
        for rank, (axis, allies) in enumerate(zip(_AXIS, _ALLIES, strict=True)):
            y = top + rank * self._size
            self._put(front - 1 + rank % 2, y, "**", Ink.ALLIES_WORKS)
            for number, counter in enumerate(axis.split()):
                self._put(front - 5 - 3 * number + rank, y, counter, Ink.AXIS)
            for number, counter in enumerate(allies.split()):
                self._put(front + 4 + 3 * number + rank, y, counter, Ink.ALLIES)

    def draw_towns(self) -> None:
        """Each name is written on the sea above its town."""
        taken: set[int] = set()
        for name, longitude in _TOWNS.items():
            x = self._column(longitude)
            left = max(0, min(x - len(name) // 2, self._width - len(name)))
            y, columns = min(self._shore[left : left + len(name)]) - 1, range(left - 1, left + len(name) + 1)
            if y >= self._north and taken.isdisjoint(columns):
                taken.update(columns)
                self._put(x, self._shore[x], "#", Ink.VILLAGE)
                self._put(left, y, name, Ink.SEA)

    def draw_name(self, fill: str) -> None:
        size = self._size
        left = (self._width - len(_NAME[0]) * size) // 2
        for y in range(len(_NAME) * size):
            self._put(left - 2, self._top + y, " " * (len(_NAME[0]) * size + 4), Ink.SEA)
            for x in range(len(_NAME[0]) * size):
                if _NAME[y // size][x // size] == "#":
                    self._put(left + x, self._top + y, fill, Ink.OBJECTIVE)
        below = self._top + len(_NAME) * size + min(1, self._top)
        self._put((self._width - len(_MOTTO)) // 2, below, _MOTTO, Ink.SEA)

    def _ground(self, x: int, y: int) -> tuple[str, Ink]:
        if y < self._shore[x]:
            return "~" if (x + 7 * y) % 19 == 0 and y % 2 else " ", Ink.SEA
        return "." if not (x % 8 or y % 4) else " ", Ink.DESERT

    def _put(self, left: int, y: int, text: str, ink: Ink) -> None:
        for x, char in enumerate(text, left):
            if 0 <= x < self._width and 0 <= y < self._height:
                self.glyphs[y][x] = char, ink

    def _longitude(self, x: int) -> float:
        return _WEST + (_EAST - _WEST) * x / self._width

    def _column(self, longitude: float) -> int:
        return int((longitude - _WEST) / (_EAST - _WEST) * self._width)

    def _row(self, latitude: float) -> int:
        return self._north + round((_NORTH - latitude) * self._rows_a_degree)


def _coast_at(longitude: float) -> float:
    after = bisect(_COAST, (longitude, 0))
    (west, start), (east, end) = _COAST[after - 1], _COAST[after]
    return start + (end - start) * (longitude - west) / (east - west)
