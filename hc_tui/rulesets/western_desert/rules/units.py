"""The rows of the table of units. Distances are in hexes."""

from enum import StrEnum, auto
from typing import Annotated

from attrs import frozen

from hc_tui.engine.serialization import within
from hc_tui.engine.text import Id, Letter, Name
from hc_tui.sides import Side

Defence = Annotated[int, within(2, 15)]
Rate = Annotated[int, within(1, 8)]
Quantity = Annotated[int, within(0, 4)]


class Arm(StrEnum):
    INFANTRY = auto()
    GUN = auto()
    ARTILLERY = auto()
    CAR = auto()
    TANK = auto()


@frozen(kw_only=True)
class Kind:
    id: Id
    name: Name
    letter: Letter
    arm: Arm
    side: Side | None = None
    """Who may pick it for a random battle, if not both."""
    range: Annotated[int, within(1, 12)]
    defence: Defence
    defence_in_cover: Defence | None = None
    move: Rate
    group_move: Rate | None = None
    against_hard: Quantity = 1
    against_soft: Quantity = 1
    turret: bool = False
    light: bool = False
    recon: bool = False
    anti_tank: bool = False
    on_foot: bool = False
    self_propelled: bool = False
    """A gun that is, cannot dig in."""
    most: Annotated[int, within(0, 12)] = 12
    """In a force for a random battle."""

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def is_hard(self) -> bool:
        return self.arm is Arm.TANK or self.arm is Arm.CAR

    @property
    def best_move(self) -> int:
        return self.group_move or self.move

    @property
    def digs_in(self) -> bool:
        return not (self.is_hard or self.self_propelled)


UNKNOWN = Kind(id="unknown", name="?", letter="?", arm=Arm.GUN, range=2, defence=9, move=2)
"""What a view has for a unit that is not identified. The figures are only for the computer to guess with."""
