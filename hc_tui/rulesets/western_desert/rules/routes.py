"""Where a unit can go, as far as its side knows, and by which hexes."""

from collections.abc import Iterable, Iterator

from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.geometry.search import cheapest_first
from hc_tui.rulesets.western_desert.rules.battle import Battle, Unit

HQ_REACH = 4
Route = tuple[Cell, ...]
"""The hexes entered, in order."""
_Way = tuple[tuple[Cell, bool], tuple[int, bool, Route]]
"""A hex and whether the unit has left the road, with what ranks the ways there: cost, then road, then hexes."""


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
    stops = {*view.mines, *contact_hexes(enemy.at for enemy in view.on_map(unit.side.enemy))}

    def ways(exits: Iterable[tuple[Cell, int, bool]], spent: int, off_road: bool, route: Route) -> Iterator[_Way]:
        for to, cost, by_road in exits:
            left_road = off_road or not by_road
            # The first hex is always allowed, and a move wholly by road goes one further.
            if to not in view.occupants and (not route or spent + cost <= allowance + (0 if left_road else 1)):
                yield (to, left_road), (spent + cost, left_road, (*route, to))

    def onward(place: tuple[Cell, bool], so_far: tuple[int, bool, Route]) -> Iterable[_Way]:
        at, _ = place
        return () if at in stops else ways(ground.exits[at], *so_far)

    firsts = ground.exits[unit.at] if unit.on_map else _entries(unit, view)
    found: dict[Cell, Route] = {}
    for (at, _), (_, _, route) in cheapest_first(ways(firsts, 0, False, ()), onward):
        found.setdefault(at, route)
    return found


def _entries(unit: Unit, view: Battle) -> list[tuple[Cell, int, bool]]:
    return [(at, 1, at in view.ground.roads) for at in entry_of(unit, view) if at in view.ground.passable]


def entry_of(unit: Unit, view: Battle) -> list[Cell]:
    return list((unit.entry or view.force(unit.side).base.of(view.ground.area)).cells())


def contact_hexes(enemies: Iterable[Cell]) -> set[Cell]:
    return {near for at in enemies for near in hexes.neighbours(at)}
