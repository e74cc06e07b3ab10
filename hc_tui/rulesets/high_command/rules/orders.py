"""The orders that are this rule set's own. The grammar spells each of them."""

from attrs import frozen

from hc_tui.engine.orders import Order
from hc_tui.geometry.grid import Cell


@frozen
class Choose(Order):
    card: str


@frozen
class LayBelt(Order):
    start: Cell
    end: Cell


@frozen
class LayBlock(Order):
    corner: Cell


@frozen
class Lift(Order):
    at: Cell


@frozen
class Attach(Order):
    unit: str
    hq: str


@frozen
class Exchange(Order):
    unit: str


@frozen
class Replace(Order):
    unit: str


@frozen
class Withdraw(Order):
    unit: str


@frozen
class Strike(Order):
    target: str


@frozen
class Claim(Order):
    pass


@frozen
class Volley(Order):
    """For the staff: take every shot."""


@frozen
class StandingOrder(Order):
    """For the staff: what a base's whole division is to do, this turn and after."""

    unit: str


@frozen
class Advance(StandingOrder):
    to: Cell


@frozen
class Hold(StandingOrder):
    pass


@frozen
class Attack(StandingOrder):
    target: str


@frozen
class FallBack(StandingOrder):
    pass


@frozen
class Breach(StandingOrder):
    site: Cell


@frozen
class LeaveToStaff(StandingOrder):
    pass
