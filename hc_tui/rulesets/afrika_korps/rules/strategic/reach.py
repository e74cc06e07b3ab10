"""Where counters can go in one move. It floods whole sets of hexes at once, where a search would go hex by hex."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.geometry.search import cheapest_first
from hc_tui.rulesets.afrika_korps.rules.formations import Branch
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Campaign, Unit
from hc_tui.rulesets.afrika_korps.rules.theatre import Theatre
from hc_tui.sides import Side

ROAD_HEXES, ROMMEL_HEXES = 10, 2


Route = tuple[Cell, ...]
_Cost = tuple[int, int, Route]
"""Points spent, steps taken, and the way so far."""
_Limits = tuple[Theatre, int, int, int, int, int]


class _Stage(NamedTuple):
    at: Cell
    road_hexes: int
    must_stop: bool


def reach(party: Sequence[Unit], campaign: Campaign) -> int:
    """For counters that start together and keep together, whether or not there is room at the end."""
    return _reach(*_limits(party, campaign)) & ~campaign.theatre.sets.bit(party[0].at)


def routes(party: Sequence[Unit], campaign: Campaign) -> dict[Cell, Route]:
    """A legal way to each hex in reach, to show to a player. A move itself names only its end."""
    return _routes(*_limits(party, campaign))


def _limits(party: Sequence[Unit], campaign: Campaign) -> _Limits:
    theatre, side, start = campaign.theatre, party[0].side, party[0].at
    spur = ROMMEL_HEXES if any(unit.formation.branch is Branch.LEADER for unit in party) else 0
    points = min(unit.move if unit.formation.branch is Branch.LEADER else unit.move + spur for unit in party)
    zone, open_ground = campaign.zones[side.enemy], theatre.land & ~campaign.occupied[side.enemy]
    if not any(unit.fights for unit in party):
        open_ground &= campaign.occupied[side] | ~(zone | _closed_to_convoys(side, campaign))
    if not all(unit.formation.move for unit in party):
        # A garrison with no move gets nothing from the road either.
        open_ground = 0
    here = theatre.sets.bit(start)
    gripping = theatre.zone_of(here) & campaign.occupied[side.enemy]
    return theatre, here, points, open_ground, zone, theatre.zone_of(gripping)


def _closed_to_convoys(side: Side, campaign: Campaign) -> int:
    """Only a combat unit can take a place, or a counter."""
    theatre = campaign.theatre
    keys = (key for key in (*theatre.bases.values(), *theatre.places) if campaign.holders.get(key) is side.enemy)
    held = (theatre.places[key].at for key in keys if theatre.places[key].fortress or theatre.places[key].base)
    return theatre.sets.of((*held, *(at for at, stack in campaign.stacks.items() if stack[0].side is not side)))


@lru_cache(maxsize=512)
def _reach(theatre: Theatre, start: int, points: int, open_ground: int, zone: int, barred: int) -> int:
    """`barred` may not be entered straight from the start."""
    grown, road, free = theatre.sets.grown, theatre.road, ~zone
    flat, first = free & ~theatre.escarpment, grown(start) & open_ground & ~barred

    def step(going: int) -> int:
        return first | grown(going) & open_ground

    def along(going: int) -> int:
        return ((first if start & road else 0) | grown(going & road) & open_ground) & road

    # going[n] is where it could be, and go on, with n free road hexes and the points spent so far.
    going, reached = [0] * (ROAD_HEXES + 1), 0
    for spent in range(points + 1):
        for hexes_used in range(ROAD_HEXES + 1):
            now = going[hexes_used]
            if spent:
                stepped = step(now)
                reached |= stepped
                now |= stepped & flat | along(now) & free
            if hexes_used:
                driven = along(going[hexes_used - 1])
                reached |= driven
                now |= going[hexes_used - 1] | driven & free
            going[hexes_used] = now
    return reached


@lru_cache(maxsize=1)
def _routes(theatre: Theatre, start: int, points: int, open_ground: int, zone: int, barred: int) -> dict[Cell, Route]:
    (origin,) = theatre.sets.cells(start)
    enterable, road, rough, gripped, shut = (
        set(theatre.sets.cells(held)) for held in (open_ground, theatre.road, theatre.escarpment, zone, barred)
    )

    def onward(stage: _Stage, cost: _Cost) -> Iterator[tuple[_Stage, _Cost]]:
        spent, steps, route = cost
        for to in () if stage.must_stop else hexes.neighbours(stage.at):
            by_road = stage.at in road and to in road
            free = int(by_road and stage.road_hexes < ROAD_HEXES)
            if to in enterable and to != origin and (steps or to not in shut) and (free or spent < points):
                must_stop = to in gripped or (to in rough and not by_road)
                yield _Stage(to, stage.road_hexes + free, must_stop), (spent + 1 - free, steps + 1, (*route, to))

    setting_out: _Cost = (0, 0, (origin,))
    found = cheapest_first([(_Stage(origin, 0, False), setting_out)], onward)
    return {route[-1]: route for route in sorted((cost[2] for _, cost in found if cost[1]), key=len, reverse=True)}
