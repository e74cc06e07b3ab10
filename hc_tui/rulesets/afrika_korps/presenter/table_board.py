"""The stands on the table as counters. While a side gives its orders, they are where those would take them."""

from attrs import evolve

from hc_tui.display.badges import named_badge
from hc_tui.display.counters import Counter
from hc_tui.display.rows import Span
from hc_tui.engine.measures import counted
from hc_tui.rulesets.afrika_korps.rules.state.table import Phase, Stand, Table, Terrain
from hc_tui.rulesets.afrika_korps.rules.state.war import View
from hc_tui.rulesets.afrika_korps.rules.table import direct_fire, sequence


def shown(table: Table, view: View) -> Table:
    return sequence.projected(table) if view.deciding and table.phase is Phase.MOVEMENT else table


_shown: list[tuple[Table, Table]] = []


def last_shown(table: Table, view: View) -> Table:
    """Kept from one cursor key to the next."""
    if not (_shown and _shown[0][0] is table):
        _shown[:] = [(table, shown(table, view))]
    return _shown[0][1]


def tag(stand: Stand, view: View) -> tuple[Span, ...]:
    return named_badge(_counter(stand), view.side)


def _counter(stand: Stand) -> Counter:
    kind = stand.kind
    return Counter(
        id=stand.id,
        side=stand.side,
        at=stand.at,
        code=kind.letter,
        kind=kind.name,
        name=kind.name,
        facing=stand.facing,
        figures=f"{kind.attack}-{kind.defence}" if kind.attack or kind.defence else counted(stand.men, "man", "men"),
        hq=kind.hq,
    )


def placed(stand: Stand, table: Table) -> Counter:
    """Its counter, with how it stands on this table."""
    given = table.stands[stand.id]
    has_orders = given.target if table.phase is Phase.FIRE else given.goal or given.task
    return evolve(
        _counter(stand),
        formation=table.groups.get(stand.group, ""),
        formation_mark=_group_mark(stand, table),
        spent=bool(has_orders or stand.is_shaken or stand.pinned),
        dug_in=direct_fire.in_cover(stand.at, table) or table.terrain(stand.at) == Terrain.HOUSE,
        dispersed=stand.is_shaken,
        loaded=bool(table.passengers(stand)),
    )


def _group_mark(stand: Stand, table: Table) -> str:
    """Its side's groups are numbered from 1 to 9, and then from 1 again."""
    groups = [
        group
        for group in table.groups
        if any(each.group == group and each.side is stand.side for each in table.stands.values())
    ]
    return str(groups.index(stand.group) % 9 + 1) if stand.group in groups else ""
