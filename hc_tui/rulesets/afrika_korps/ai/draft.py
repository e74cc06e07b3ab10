"""Orders while the computer is writing them."""

from typing import Generic, TypeVar, cast

from hc_tui.engine.dice import ScriptedDice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.orders import Order
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Campaign
from hc_tui.rulesets.afrika_korps.rules.state.table import Table
from hc_tui.rulesets.afrika_korps.rules.state.war import War
from hc_tui.rulesets.afrika_korps.rules.umpire import UMPIRE

LayerT = TypeVar("LayerT", Campaign, Table)


class Draft(Generic[LayerT]):
    """Each is tried on `view` as it is written, and dropped if it is refused. None may roll dice."""

    def __init__(self, view: LayerT) -> None:
        self.view: LayerT = view
        self.orders: list[Order] = []

    def give(self, order: Order) -> bool:
        try:
            layer = UMPIRE.apply(War.around(self.view), order, ScriptedDice()).state.layer
        except Refusal:
            return False
        self.view = cast(LayerT, layer)
        self.orders.append(order)
        return True
