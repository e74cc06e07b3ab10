"""The one order of this rule set's own that two layers share."""

from attrs import frozen

from hc_tui.engine.orders import Order


@frozen
class Withdraw(Order):
    pass
