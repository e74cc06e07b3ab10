"""The orders of Western Desert. The grammar spells each of them."""

from hc_tui.engine.values import frozen
from hc_tui.geometry.grid import Cell


@frozen
class Order:
    pass


@frozen
class Place(Order):
    unit: str
    to: Cell


@frozen
class Exchange(Order):
    unit: str
    kind: str


@frozen
class LayMines(Order):
    start: Cell
    to: Cell


@frozen
class Flank(Order):
    edge: str


@frozen
class Move(Order):
    unit: str
    to: Cell


@frozen
class Face(Order):
    unit: str
    direction: str


@frozen
class Group(Order):
    unit: str


@frozen
class Enter(Order):
    unit: str
    to: Cell


@frozen
class Dig(Order):
    unit: str


@frozen
class Clear(Order):
    unit: str


@frozen
class ReplaceHq(Order):
    unit: str


@frozen
class TransferHq(Order):
    unit: str
    to: str


@frozen
class Fire(Order):
    unit: str
    target: str


@frozen
class StandDown(Order):
    unit: str


@frozen
class Resolve(Order):
    pass


@frozen
class Volley(Order):
    target: str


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
class FallBack(Order):
    to: Cell


@frozen
class FollowUp(Order):
    unit: str


@frozen
class End(Order):
    pass


@frozen
class Concede(Order):
    pass
