"""The orders that are this rule set's own. The grammar spells each of them."""

from attrs import frozen

from hc_tui.engine.orders import Order
from hc_tui.geometry.grid import Cell


@frozen
class LayMines(Order):
    start: Cell
    to: Cell


@frozen
class Flank(Order):
    edge: str


@frozen
class Face(Order):
    unit: str
    direction: str


@frozen
class Activate(Order):
    unit: str


@frozen
class ReplaceHq(Order):
    unit: str


@frozen
class TransferHq(Order):
    unit: str
    to: str


@frozen
class Smoke(Order):
    unit: str
    at: Cell
    beside: Cell


@frozen
class Strike(Order):
    at: Cell


@frozen
class Push(Order):
    pass


@frozen
class FollowUp(Order):
    unit: str
