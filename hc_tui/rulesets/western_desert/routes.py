"""Where a unit can go, as far as its side knows, and by which hexes."""

from collections.abc import Iterable
from heapq import heappop, heappush

from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.western_desert.battle import Battle, Unit

HQ_REACH = 4
Route = tuple[Cell, ...]
"""The hexes entered, in order."""


def rate(unit: Unit, view: Battle) -> int:
    """Its group rate in a group, or alone if an HQ is near enough to direct it."""
    hqs = (other for other in view.on_map(unit.side) if other.hq)
    directed = unit.id in view.action.group or (
        unit.on_map and any(hexes.distance(hq.at, unit.at) <= HQ_REACH for hq in hqs)
    )
    return (directed and unit.kind.group_move) or unit.kind.move


def routes(unit: Unit, view: Battle) -> dict[Cell, Route]:
    """The cheapest way to each hex. One in reserve starts on any of its entry hexes, for 1."""
    ground, allowance = view.ground, rate(unit, view)
    if unit.on_map:
        starts = [(cost, not by_road, (to,)) for to, cost, by_road in ground.exits[unit.at]]
    else:
        entries = (at for at in entry_of(unit, view) if at in ground.passable)
        starts = [(1, at not in ground.roads, (at,)) for at in entries]
    stops = {*view.mines, *contact_hexes(enemy.at for enemy in view.on_map(unit.side.enemy))}
    frontier: list[tuple[int, bool, Route]] = sorted(starts)
    found: dict[Cell, Route] = {}
    expanded: set[tuple[Cell, bool]] = set()
    while frontier:
        spent, off_road, route = heappop(frontier)
        if (at := route[-1]) in view.occupants or (at, off_road) in expanded:
            continue
        expanded.add((at, off_road))
        found.setdefault(at, route)
        for to, cost, by_road in () if at in stops else ground.exits[at]:
            if spent + cost <= allowance + (by_road and not off_road):
                heappush(frontier, (spent + cost, off_road or not by_road, (*route, to)))
    return found


def entry_of(unit: Unit, view: Battle) -> list[Cell]:
    return list((unit.entry or view.force(unit.side).base.of(view.ground.area)).cells())


def contact_hexes(enemies: Iterable[Cell]) -> set[Cell]:
    return {near for at in enemies for near in hexes.neighbours(at)}
