"""What a seat remembers between decisions."""

from attrs import frozen


@frozen
class Notes:
    proposed: tuple[int, int] | None = None
    """The battle and step of the set-up for which the staff last made a proposal."""
