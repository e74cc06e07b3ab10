"""The strategic map."""

from enum import StrEnum, auto
from functools import cached_property
from typing import Annotated

from attrs import frozen

from hc_tui.engine.drawings import no_larger_than
from hc_tui.engine.serialization import at_most
from hc_tui.engine.text import Id, Name
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Area, Cell
from hc_tui.geometry.hexsets import HexSets
from hc_tui.sides import Side

TOBRUK = "tobruk"
WIDEST, TALLEST = 100, 50


class Terrain(StrEnum):
    """Each value is the character that draws it in a map."""

    DESERT = "."
    ROAD = "="
    ESCARPMENT = "^"
    PASS = "+"
    """A road on an escarpment."""
    SEA = "~"
    QATTARA = "%"


class Port(StrEnum):
    BASE = auto()
    TOBRUK = auto()

    @property
    def other(self) -> "Port":
        return Port.TOBRUK if self is Port.BASE else Port.BASE


@frozen(kw_only=True)
class Place:
    name: Name
    at: Cell
    fortress: bool = False
    base: Side | None = None
    label: Cell | None = None
    """The hex at which its name starts on the map."""


@frozen
class Whereabouts:
    place: str
    """The name of the nearest."""
    is_there: bool


@frozen(kw_only=True, eq=False)
class Theatre:
    """Its sets of hexes are those of `sets`."""

    map: Annotated[str, no_larger_than(WIDEST, TALLEST)]
    places: Annotated[dict[Id, Place], at_most(100)]

    @cached_property
    def rows(self) -> list[str]:
        return list(hexes.rows_of(self.map).values()) or [Terrain.SEA]

    @cached_property
    def area(self) -> Area:
        return Area.of_rows(self.rows)

    @cached_property
    def sets(self) -> HexSets:
        return HexSets(self.area)

    @cached_property
    def land(self) -> int:
        return self._of(Terrain.DESERT, Terrain.ROAD, Terrain.ESCARPMENT, Terrain.PASS)

    @cached_property
    def road(self) -> int:
        return self._of(Terrain.ROAD, Terrain.PASS)

    @cached_property
    def escarpment(self) -> int:
        return self._of(Terrain.ESCARPMENT, Terrain.PASS)

    @cached_property
    def fortresses(self) -> int:
        return self.sets.of(place.at for place in self.places.values() if place.fortress)

    @cached_property
    def place_at(self) -> dict[Cell, str]:
        return {place.at: key for key, place in self.places.items()}

    @cached_property
    def bases(self) -> dict[Side, str]:
        return {place.base: key for key, place in self.places.items() if place.base}

    def terrain(self, at: Cell) -> Terrain:
        return Terrain(self.rows[at.y][at.x])

    def port(self, side: Side, port: Port) -> Place:
        return self.places[self.bases[side] if port is Port.BASE else TOBRUK]

    def is_fortress(self, at: Cell) -> bool:
        return bool(self.sets.bit(at) & self.fortresses)

    def doubles(self, at: Cell) -> bool:
        return bool(self.sets.bit(at) & (self.fortresses | self.escarpment))

    def zone_of(self, units: int) -> int:
        """The hexes that units control from these. No zone reaches into a fortress, or out of one."""
        return self.sets.grown(units & ~self.fortresses) & self.land & ~self.fortresses

    def roads_first(self, sites: int) -> list[Cell]:
        return sorted(self.sets.cells(sites), key=lambda at: not self.sets.bit(at) & self.road)

    def whereabouts(self, at: Cell) -> Whereabouts:
        place = min(self.places.values(), key=lambda place: hexes.distance(at, place.at))
        return Whereabouts(place.name, place.at == at)

    def _of(self, *kinds: Terrain) -> int:
        return self.sets.of(
            Cell(x, y) for y, row in enumerate(self.rows) for x, char in enumerate(row) if char in kinds
        )
