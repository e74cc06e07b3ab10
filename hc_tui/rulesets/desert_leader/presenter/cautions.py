"""The warnings before an order that may be a disaster."""

from collections.abc import Iterator

from hc_tui.engine.cautions import Caution
from hc_tui.engine.errors import allowed
from hc_tui.engine.orders import End, Order
from hc_tui.rulesets.desert_leader.rules import movement
from hc_tui.rulesets.desert_leader.rules.battle import MOVING
from hc_tui.rulesets.desert_leader.rules.knowledge import View


def cautions(view: View, order: Order) -> Iterator[Caution]:
    battle = view.battle
    if not (isinstance(order, End) and battle.now in MOVING):
        return
    army = battle.armies[battle.mover]
    idle = sum(not unit.used and allowed(movement.mover, unit.id, battle) for unit in army)
    if 2 * idle > len(army):
        yield Caution(("unmoved", battle.mover), f"{idle} of your {len(army)} units could still move.")
