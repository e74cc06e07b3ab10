"""The orders that are this rule set's own. The grammar spells each of them."""

from attrs import frozen

from hc_tui.engine.orders import Order
from hc_tui.geometry.grid import Cell


@frozen
class Resite(Order):
    start: Cell
    to: Cell


@frozen
class Mount(Order):
    carrier: str
    passenger: str


@frozen
class Dismount(Order):
    unit: str


@frozen
class Portee(Order):
    unit: str


@frozen
class Stance(Order):
    unit: str


@frozen
class Remove(Order):
    unit: str


@frozen
class Call(Order):
    group: str


@frozen
class Bomb(Order):
    unit: str
    target: str


@frozen
class Strafe(Order):
    unit: str
    target: str


@frozen
class Flak(Order):
    unit: str
    target: str


@frozen
class Stray(Order):
    to: Cell


@frozen
class PlotFire(Order):
    unit: str
    to: Cell


@frozen
class Barrage(Order):
    to: Cell


@frozen
class Assault(Order):
    unit: str
    target: str


@frozen
class Include(Order):
    target: str


@frozen
class Demolish(Order):
    unit: str


@frozen
class Deploy(Order):
    to: Cell


@frozen
class Load(Order):
    carrier: str
    passenger: str


@frozen
class Unload(Order):
    unit: str


@frozen
class Sweep(Order):
    unit: str


@frozen
class Overrun(Order):
    unit: str
    target: str
