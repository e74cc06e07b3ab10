"""The warnings before an order that may be a disaster."""

from collections.abc import Iterator

from hc_tui.engine.cautions import Caution
from hc_tui.engine.orders import Group, Move, Order
from hc_tui.rulesets.western_desert.rules.battle import Phase
from hc_tui.rulesets.western_desert.rules.knowledge import View
from hc_tui.rulesets.western_desert.staff import groups


def cautions(view: View, order: Order) -> Iterator[Caution]:
    battle = view.battle
    if battle.phase is not Phase.ACTION:
        return
    moves = groups.moves(order, battle) if isinstance(order, Group) else [order]
    for unit in (battle.units[move.unit] for move in moves if isinstance(move, Move)):
        if unit.dug_in:
            yield Caution(("dug in", unit.id), f"{unit.kind.name} would no longer be dug in.")
