"""The warnings before an order that may be a disaster."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from hc_tui.engine.cautions import Caution
from hc_tui.engine.orders import End, Group, Move, Order
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Campaign, Phase
from hc_tui.rulesets.afrika_korps.rules.state.operation import Operation
from hc_tui.rulesets.afrika_korps.rules.state.war import View
from hc_tui.rulesets.afrika_korps.rules.strategic import naming
from hc_tui.rulesets.afrika_korps.rules.strategic.reach import reach


def cautions(view: View, order: Order) -> Iterator[Caution]:
    layer = view.layer
    if isinstance(layer, Campaign) and layer.phase is Phase.MOVEMENT and isinstance(order, End):
        yield from (*_dumps_in_reach(layer), *_unmoved(layer))
    elif isinstance(layer, Operation) and not layer.deploying and isinstance(order, Move | Group):
        for force in layer.army(layer.mover):
            if force.entrenched and order.to != force.at and (isinstance(order, Group) or force.id == order.unit):
                yield Caution(("trenches", layer.name, force.id), f"{force.name} would leave its trenches.")


def _dumps_in_reach(campaign: Campaign) -> Iterator[Caution]:
    side = campaign.mover
    struck = reduce(or_, (reach([foe], campaign) for foe in campaign.armies[side.enemy]), 0)
    dumps = {unit.at for unit in naming.counters(side, campaign) if unit.is_supply and not campaign.garrison(unit.at)}
    for at in sorted(dumps):
        if campaign.theatre.sets.bit(at) & struck:
            yield Caution(("dump", side, at), f"The enemy can reach your unguarded supply at {at} next turn.")


def _unmoved(campaign: Campaign) -> Iterator[Caution]:
    """A fortress is a reason to stay. With no move at all, the order itself asks."""
    army = campaign.armies[campaign.mover]
    idle = [
        unit for unit in army if not (unit.moved or campaign.theatre.is_fortress(unit.at) or campaign.in_zone(unit))
    ]
    if any(unit.moved for unit in army) and 2 * len(idle) > len(army):
        yield Caution(("unmoved", campaign.mover), f"{len(idle)} of your {len(army)} units have not moved.")
