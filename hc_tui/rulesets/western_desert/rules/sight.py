"""Lines of sight."""

from collections.abc import Container, Iterable
from functools import lru_cache
from typing import NamedTuple

from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.western_desert.rules.battle import Battle
from hc_tui.rulesets.western_desert.rules.ground import BLOCKS_SIGHT, Ground, Terrain

_Line = list[tuple[Cell, Cell]]


class Block(NamedTuple):
    """What is in the way, and where."""

    what: str
    at: Cell | None = None


class Sight:
    """The lines of one position. `units` are the hexes in which a unit blocks them."""

    def __init__(self, battle: Battle, units: Container[Cell] | None = None) -> None:
        self._ground, self._range, self._light = battle.ground, battle.sight, battle.light
        self._units = battle.occupants if units is None else units
        self._smoke = {cloud.at for cloud in battle.smoke}
        self._dust = {cloud.at for cloud in battle.dust}

    def is_clear(self, a: Cell, b: Cell) -> bool:
        line = open_lines(self._ground, a, self._range).get(b)
        return line is not None and not (line and self._block_on(line, a, b))

    def is_plain(self, a: Cell, b: Cell) -> bool:
        """Whether each end sees the other and all the ground between, empty, and so knows that it is seen."""
        if not self.is_clear(a, b):
            return False
        ground, unchecked = {a, b}, [a, b]
        while unchecked:
            at = unchecked.pop()
            if not (self.is_clear(a, at) and self.is_clear(b, at)):
                return False
            crossed = {each for end in (a, b) for step in hexes.between(end, at) for each in step} - ground
            if any(each in self._units for each in crossed):
                return False
            ground |= crossed
            unchecked += [each for each in crossed if each in self._ground.terrain]
        return True

    def block(self, a: Cell, b: Cell) -> Block | None:
        if hexes.distance(a, b) > self._range:
            return Block(f"sight is {self._range} hexes ({self._light})")
        line = hexes.between(a, b)
        return self._block_on(line, a, b) if line else None

    def field(self, observers: Iterable[Cell]) -> set[Cell]:
        seen: set[Cell] = set()
        for at in observers:
            seen.update(
                [to for to in open_lines(self._ground, at, self._range) if to not in seen and self.is_clear(at, to)]
            )
        return seen

    def _block_on(self, line: _Line, a: Cell, b: Cell) -> Block | None:
        if a in self._smoke or b in self._smoke:
            return Block("smoke", a if a in self._smoke else b)
        terrain = self._ground.terrain
        overlooks = terrain[a] is Terrain.RIDGE or terrain[b] is Terrain.RIDGE
        for one, other in line:
            if (what := self._in(one, overlooks)) and (one == other or self._in(other, overlooks)):
                return Block(what, one)
        return None

    def _in(self, at: Cell, overlooks: bool) -> str:
        if (terrain := self._ground.terrain.get(at)) in BLOCKS_SIGHT:
            return f"a {terrain.name.lower()}"
        if at in self._units and not overlooks:
            return "a unit"
        return "smoke" if at in self._smoke else "dust" if at in self._dust else ""


@lru_cache(maxsize=4096)
def open_lines(ground: Ground, at: Cell, reach: int) -> dict[Cell, _Line]:
    """The hexes that the terrain alone does not hide from here, with the line to each."""
    terrain, near = ground.terrain, hexes.within(at, reach)
    lines = {to: hexes.between(at, to) for to in near if to in terrain}
    return {
        to: line
        for to, line in lines.items()
        if not any(terrain.get(one) in BLOCKS_SIGHT and terrain.get(other) in BLOCKS_SIGHT for one, other in line)
    }
