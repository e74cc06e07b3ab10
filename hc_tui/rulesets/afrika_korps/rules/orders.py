"""The orders that are this rule set's own. One word serves in each layer that has such an order."""

from attrs import frozen

from hc_tui.engine.orders import Order
from hc_tui.geometry.grid import Cell

# The quartermaster's.


@frozen
class Load(Order):
    ship: str
    cargo: str


@frozen
class Reroute(Order):
    ship: str


@frozen
class Escort(Order):
    pass


@frozen
class Strike(Order):
    pass


@frozen
class ChangePort(Order):
    pass


@frozen
class Fly(Order):
    unit: str


@frozen
class Replace(Order):
    unit: str
    item: str
    source: str


@frozen
class Cancel(Order):
    unit: str


@frozen
class Delegate(Order):
    pass


# The strategic map's.


@frozen
class Sail(Order):
    unit: str


@frozen
class Destroy(Order):
    unit: str


@frozen
class Settle(Order):
    way: str


@frozen
class Lose(Order):
    unit: str


@frozen
class FollowUp(Order):
    unit: str
    to: Cell


# The operations map's and the table's.


@frozen
class Wait(Order):
    pass


@frozen
class Withdraw(Order):
    pass


@frozen
class Engage(Order):
    unit: str
    target: str


@frozen
class Detail(Order):
    unit: str
    task: str


@frozen
class DetailGroup(Order):
    unit: str
    task: str


# The staff phase's.


@frozen
class Personnel(Order):
    unit: str


@frozen
class Intelligence(Order):
    task: str


@frozen
class Operate(Order):
    task: str
    target: str


@frozen
class Logistics(Order):
    target: str


@frozen
class PlayMarker(Order):
    marker: str


@frozen
class Discard(Order):
    marker: str


@frozen
class Recall(Order):
    unit: str


@frozen
class Aim(Order):
    target: str
