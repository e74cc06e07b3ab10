"""Lines of sight, and discovery."""

from collections.abc import Callable
from itertools import takewhile

from attrs import evolve

from hc_tui.engine.throws import Throw
from hc_tui.geometry import grid, hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.rules.kinds import Arm
from hc_tui.rulesets.afrika_korps.rules.pages import Rule
from hc_tui.rulesets.afrika_korps.rules.state.table import DRAWN_WORKS, Site, Stance, Stand, Status, Table, Terrain
from hc_tui.rulesets.afrika_korps.rules.table.events import Discovered
from hc_tui.rulesets.afrika_korps.rules.table.mutable_table import Pad
from hc_tui.sides import Side

CERTAIN = 3
"""Inches. It is also as far as anyone sees at night."""
_BANDS = ((9, 3), (24, 4), (36, 5))
_BLOCKING = Terrain.RIDGE + Terrain.HOUSE


def is_clear(at: Cell, other: Cell, table: Table) -> bool:
    """Ridges and houses block a line between two other places."""
    rows, (x, y) = table.rows, at
    return not any(rows[y + dy][x + dx] in _BLOCKING for dx, dy in grid.steps(other.x - x, other.y - y)[:-1])


def discovery(apart: int, night: bool) -> Throw | None:
    """`apart` is squared."""
    if apart <= CERTAIN**2:
        return Throw.needing(1, Rule.DISCOVERY)
    return next(
        (Throw.needing(needs, Rule.DISCOVERY) for reach, needs in _BANDS if apart <= reach**2 and not night), None
    )


def discover(pad: Pad) -> None:
    """One roll for each stand that is still hidden, by the nearest enemy who has a line to it or is beside it."""
    table = pad.table
    for side in (table.attacker, table.attacker.enemy):
        eyes, found = [stand.at for stand in table.armies[side] if stand.men or table.passengers(stand)], []
        for foe in (foe for foe in table.armies[side.enemy] if not foe.spotted):
            ranked = takewhile(
                lambda each: each[0] <= _BANDS[-1][0] ** 2, sorted((grid.squared(at, foe.at), at) for at in eyes)
            )
            apart = next((apart for apart, at in ranked if apart <= CERTAIN**2 or is_clear(at, foe.at, table)), None)
            throw = None if apart is None else discovery(apart, table.night)
            if throw and (throw.needs == 1 or throw.roll(pad.dice, side).passed):
                found.append(pad.put(foe.id, spotted=True).kind.name)
        if found:
            pad.events.append(Discovered(side, tuple(sorted(found))))
    note_works(pad)


def note_works(pad: Pad) -> None:
    """A work is known once it holds a discovered stand, or the enemy is beside it; a gap, once either is beside it."""
    table = pad.table

    def is_found(at: Cell, builder: Side) -> bool:
        near = (table.occupants.get(cell) for cell in grid.around(at, CERTAIN))
        return any(
            each.side is not builder or (each.spotted and (each.at == at or at not in table.sites))
            for each in filter(None, near)
        )

    found = {at: Site(site.work) for at, site in table.sites.items() if site.side and is_found(at, site.side)}
    outdated = {at: site for at, site in table.outdated.items() if site.side and not is_found(at, site.side)}
    pad.change(sites=table.sites | found, outdated=outdated)


def view_of(table: Table, side: Side | None) -> Table:
    """A spectator sees only what has given itself away: anything more would tell a side what had been found."""

    def is_known(stand: Stand) -> bool:
        return stand.spotted if side else _has_given_itself_away(stand)

    return _seen_by(side, table, is_known, table.known_sites(side) if side else _drawn_works(table))


def laid_bare(table: Table, side: Side | None) -> Table:
    """With every stand discovered."""
    return _seen_by(side, table, lambda _: True, table.known_sites(side))


def scored(view: Table, side: Side | None) -> Table:
    """A spectator's score counts only wrecks, or it would rise and fall as stands came into sight and left it."""
    wrecks = {name: stand for name, stand in view.stands.items() if stand.status is Status.DESTROYED}
    return view if side else evolve(view, stands=wrecks)


def _has_given_itself_away(stand: Stand) -> bool:
    """It has just fired, or is a wreck. A gun's crew may have left it unseen."""
    is_wreck = stand.status is Status.DESTROYED and not (stand.kind.arm is Arm.GUN and stand.men)
    return stand.flashed or is_wreck


def _drawn_works(table: Table) -> dict[Cell, Site]:
    """Those on a scenario's own map. A side does not know which of its later works and gaps the enemy has found."""
    plan = table.scenario.battle
    lines = enumerate(hexes.rows_of(plan.map).values() if plan else ())
    return {
        Cell(x, y): Site(DRAWN_WORKS[char]) for y, line in lines for x, char in enumerate(line) if char in DRAWN_WORKS
    }


def _seen_by(side: Side | None, table: Table, is_known: Callable[[Stand], bool], sites: dict[Cell, Site]) -> Table:
    def seen(stand: Stand) -> Stand | None:
        if stand.side is side:
            # Whether it has been discovered is for the enemy to know.
            return evolve(stand, spotted=False) if stand.spotted else stand
        # A passenger's own place is where it got in.
        if not is_known(shown := table.stands[stand.carrier or stand.id]):
            return None
        return evolve(
            stand,
            spotted=True,
            at=shown.at,
            facing=shown.facing,
            group="",
            command="",
            goal=None,
            task=None,
            watch=None,
            stance=Stance.FREE,
            target="",
            labour=0,
            observer="",
            busy=False,
            onward=None,
            arrives=0,
        )

    stands = {stand.id: stand for stand in filter(None, map(seen, table.stands.values()))}
    own = {stand.group for stand in stands.values()}
    return evolve(
        table,
        stands=stands,
        commands={key: command for key, command in table.commands.items() if command.side is side},
        groups={key: name for key, name in table.groups.items() if key in own},
        sites=sites,
        outdated={},
    )
