"""Which renderer draws a map."""

from functools import lru_cache

from hc_tui.display.ground import Ground
from hc_tui.display.map import MapModel
from hc_tui.maps.drawing import Drawing
from hc_tui.maps.grid import Grid
from hc_tui.maps.hexes import NarrowHexes, SidedHexes, WideHexes
from hc_tui.maps.renderer import Renderer

_MOST_WIDE_HEXES = 20
"""In a row: more would not fit in 80 columns."""


@lru_cache(maxsize=4)
def renderer_for(ground: Ground) -> Renderer:
    lattice = ground.lattice
    if not lattice.hexes:
        return Grid(ground)
    if lattice.hexsides:
        return SidedHexes(ground)
    # A narrow hex has no room to show a facing.
    return WideHexes(ground) if lattice.facing or lattice.area.width <= _MOST_WIDE_HEXES else NarrowHexes(ground)


def draw(model: MapModel) -> Drawing:
    return renderer_for(model.ground).draw(model)
