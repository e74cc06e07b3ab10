"""What a seat remembers between decisions."""

from attrs import field

from hc_tui.engine.values import frozen
from hc_tui.geometry.grid import Cell


@frozen
class Sighting:
    kind: str
    at: Cell
    bound: int


@frozen
class Notes:
    proposed: bool = False
    """The staff has made its proposal for the set-up."""
    sightings: dict[str, Sighting] = field(factory=dict)
    """Where the marshal last saw each enemy that it has identified."""
