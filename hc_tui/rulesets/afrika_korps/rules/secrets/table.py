"""The secrets of the table."""

from collections.abc import Callable
from typing import Any

from attrs import evolve, fields_dict

from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.rules.kinds import Arm
from hc_tui.rulesets.afrika_korps.rules.state.table import Site, Stand, Status, Table, drawn_works
from hc_tui.sides import Side

_SECRET = ("goal", "task", "watch", "stance", "target", "labour", "observer", "busy", "onward", "arrives")
_NO_ORDERS: dict[str, Any] = {name: fields_dict(Stand)[name].default for name in _SECRET}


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
    return drawn_works(hexes.rows_of(plan.map).values() if plan else ())


def _seen_by(side: Side | None, table: Table, is_known: Callable[[Stand], bool], sites: dict[Cell, Site]) -> Table:
    def seen(stand: Stand) -> Stand | None:
        if stand.side is side:
            # Whether it has been discovered is for the enemy to know.
            return evolve(stand, spotted=False) if stand.spotted else stand
        # A passenger's own place is where it got in.
        if not is_known(shown := table.stands[stand.carrier or stand.id]):
            return None
        return evolve(stand, spotted=True, at=shown.at, facing=shown.facing, group="", command="", **_NO_ORDERS)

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
