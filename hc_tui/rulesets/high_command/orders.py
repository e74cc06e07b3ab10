"""The orders that are this rule set's own. The grammar spells each of them."""

from hc_tui.engine.orders import Order
from hc_tui.engine.values import frozen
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
class Place(Order):
    base: str
    at: Cell


@frozen
class Dig(Order):
    """Dig a base in at set-up, or fill its trench again."""

    base: str


@frozen
class Attach(Order):
    base: str
    hq: str


@frozen
class Exchange(Order):
    base: str


@frozen
class Replace(Order):
    base: str


@frozen
class Move(Order):
    base: str
    to: Cell


@frozen
class Clear(Order):
    base: str


@frozen
class Withdraw(Order):
    base: str


@frozen
class Exit(Order):
    base: str


@frozen
class Strike(Order):
    target: str


@frozen
class Fire(Order):
    firer: str
    target: str


@frozen
class Claim(Order):
    pass


@frozen
class March(Order):
    """For the staff: move or deploy a base's whole division, with that base at `to` or on its way there."""

    base: str
    to: Cell


@frozen
class Volley(Order):
    """For the staff: take every shot."""


@frozen
class StandingOrder(Order):
    """For the staff: what a base's whole division is to do, this turn and after."""

    base: str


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
