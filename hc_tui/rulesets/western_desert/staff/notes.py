"""What a seat remembers between decisions."""

from hc_tui.engine.orders import Move
from hc_tui.engine.values import frozen


@frozen
class Notes:
    proposed: bool = False
    """The staff has made its proposal for the set-up."""
    moves: tuple[Move, ...] = ()
    """What is left of a group's move, while the staff carries it out."""
