"""Small maps, made without a rule set."""

from hc_tui.display.counters import Counter
from hc_tui.display.ground import Feature, FeatureKind, Ground, Lattice
from hc_tui.geometry.grid import Area
from hc_tui.sides import Side


def desert(width, height, *sites, **lattice):
    area = Area(0, 0, width - 1, height - 1)
    return Ground(Lattice(area, **lattice), dict.fromkeys(area.cells(), Feature(FeatureKind.DESERT, "Desert")), sites)


def counter(at, **facts):
    return Counter(**{"id": "a", "side": Side.AXIS, "at": at, "code": "T", "kind": "Tank", "name": "Panzer"} | facts)
