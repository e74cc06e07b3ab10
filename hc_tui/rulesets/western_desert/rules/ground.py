"""The map: its terrain and its roads."""

from enum import StrEnum
from functools import cached_property, lru_cache

from attrs import frozen

from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Area, Cell


class Terrain(StrEnum):
    """Each value is the character that draws it in a scenario's map."""

    DESERT = "."
    ROAD = "="
    TOWN = "#"
    WADI = ";"
    SCRUB = "&"
    RIDGE = "^"
    CLIFF = "%"


COVER = frozenset({Terrain.TOWN, Terrain.WADI, Terrain.SCRUB, Terrain.RIDGE})
BLOCKS_SIGHT = frozenset({Terrain.TOWN, Terrain.RIDGE, Terrain.CLIFF})


@frozen(eq=False)
class Ground:
    terrain: dict[Cell, Terrain]
    area: Area

    @cached_property
    def passable(self) -> frozenset[Cell]:
        return frozenset(at for at, terrain in self.terrain.items() if terrain is not Terrain.CLIFF)

    @cached_property
    def roads(self) -> frozenset[Cell]:
        """A road runs on through any town that it touches."""
        paved = {at for at, terrain in self.terrain.items() if terrain is Terrain.ROAD}
        towns = (at for at, terrain in self.terrain.items() if terrain is Terrain.TOWN)
        return frozenset(paved | {at for at in towns if not paved.isdisjoint(hexes.neighbours(at))})

    @cached_property
    def exits(self) -> dict[Cell, list[tuple[Cell, int, bool]]]:
        """From each hex: where one step leads, what it costs, and whether it is by road."""

        def step(at: Cell, to: Cell) -> tuple[Cell, int, bool]:
            by_road = at in self.roads and to in self.roads
            return to, 2 if self.terrain[to] in COVER and not by_road else 1, by_road

        return {at: [step(at, to) for to in hexes.neighbours(at) if to in self.passable] for at in self.terrain}


@lru_cache(maxsize=8)
def ground_of(drawing: str) -> Ground:
    """Whatever is wrong with the drawing is taken as desert."""
    rows = list(hexes.rows_of(drawing).values()) or [Terrain.DESERT]
    area, known = Area(0, 0, max(map(len, rows)) - 1, len(rows) - 1), frozenset(Terrain)
    chars = {at: rows[at.y][at.x : at.x + 1] for at in area.cells()}
    return Ground({at: Terrain(char) if char in known else Terrain.DESERT for at, char in chars.items()}, area)
