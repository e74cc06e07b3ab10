"""What a seat remembers between decisions."""

from hc_tui.engine.values import frozen


@frozen
class Notes:
    proposed: tuple[int, int] | None = None
    """The battle and step of the set-up for which the staff last made a proposal."""
    moved: tuple[str, ...] = ()
    """The divisions that the computer has finished with, in a movement phase that a roll has interrupted."""
    moved_in: tuple[int, int] | None = None
    """The battle and half-turn of that phase."""
