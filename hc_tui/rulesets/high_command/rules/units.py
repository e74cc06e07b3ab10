"""The rows of the UNITS and ORGANIZATION tables. Distances are in inches."""

from enum import StrEnum, auto
from typing import Annotated

from attrs import frozen

from hc_tui.engine.serialization import at_most, within
from hc_tui.engine.text import Id, Letter, Name

LONGEST_RANGE, LONGEST_MOVE = 48, 24
MOST_BASES = 600
"""On one side in one battle."""
Strength = Annotated[int, within(0, MOST_BASES)]


class Arm(StrEnum):
    HQ = auto()
    RECON = auto()
    INFANTRY = auto()
    ARTILLERY = auto()
    GUN = auto()
    TANK = auto()
    SUPPLY = auto()


class Nation(StrEnum):
    GERMAN = auto()
    ITALIAN = auto()
    BRITISH = auto()
    AMERICAN = auto()


@frozen(kw_only=True)
class Kind:
    id: Id
    name: Name
    letter: Letter
    arm: Arm
    spot: Annotated[int, within(0, LONGEST_RANGE)]
    range: Annotated[int, within(0, LONGEST_RANGE)]
    save: Annotated[int, within(1, 6)]
    move: Annotated[int, within(0, LONGEST_MOVE)]
    points: Annotated[int, within(0, 99)]
    no_save_for: Annotated[tuple[Arm, ...], at_most(len(Arm))] = ()
    short_of_anti_tank: bool = False
    exchange: Id = ""
    """The kind that a card's base may be swapped for at set-up."""
    reconstructed: Annotated[tuple[str, ...], at_most(12)] = ()
    """The fields that are estimates, because our copy of the table has lost them."""
    ours: bool = False
    """The whole row is our own, and not printed."""

    @property
    def is_tank(self) -> bool:
        return self.arm is Arm.TANK

    @property
    def is_hq(self) -> bool:
        return self.arm is Arm.HQ

    @property
    def is_supply(self) -> bool:
        return self.arm is Arm.SUPPLY

    @property
    def digs_in(self) -> bool:
        """Whether it gains from a trench or a wadi."""
        return self.arm in (Arm.INFANTRY, Arm.ARTILLERY, Arm.GUN, Arm.HQ)

    def pierces(self, target: "Kind") -> bool:
        return target.arm in self.no_save_for


@frozen(kw_only=True)
class Organization:
    name: Name
    nation: Nation
    bases: dict[Id, Strength]
    reconstructed: bool = False
    spare: bool = False
    """No shipped card uses it."""
    basis: str = ""
