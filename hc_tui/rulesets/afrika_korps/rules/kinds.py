"""Stands and their weapons. The same rows give the campaign its costs and tonnage."""

from enum import StrEnum, auto
from functools import cached_property
from typing import Annotated

from attrs import frozen

from hc_tui.engine.serialization import at_most, within
from hc_tui.engine.text import Id, Letter, Name
from hc_tui.sides import Side

MODEL = 10
"""The real men or items that one model stands for."""
MAN, MAN_POINTS, MAN_TONS = "man", 1, 2
Figure = Annotated[int, within(0, 200)]


class Nation(StrEnum):
    GERMAN = auto()
    ITALIAN = auto()
    BRITISH = auto()
    FRENCH = auto()

    @property
    def side(self) -> Side:
        return Side.AXIS if self in (Nation.GERMAN, Nation.ITALIAN) else Side.ALLIES


class Arm(StrEnum):
    FOOT = auto()
    GUN = auto()
    TRUCK = auto()
    """Any soft vehicle."""
    CARRIER = auto()
    """Armoured, and open to passengers."""
    CAR = auto()
    TANK = auto()


@frozen(kw_only=True, eq=False)
class Weapon:
    """Ranges are in inches."""

    id: Id
    name: Name
    range: Figure = 0
    """Of small arms, which throw one die."""
    flame: bool = False
    ap: Figure = 0
    he: Figure = 0
    least: Figure = 0
    """A mortar's shortest range, in tenths of an inch."""
    burst: Annotated[int, within(0, 12)] = 0
    """Its diameter."""
    indirect: bool = False
    mortar: bool = False
    soft_only: bool = False


@frozen(kw_only=True, eq=False)
class Kind:
    id: Id
    name: Name
    letter: Letter
    arm: Arm = Arm.FOOT
    men: Annotated[int, within(0, 12)] = 3
    weapons: Annotated[tuple[Id, ...], at_most(3)] = ()
    attack: Figure = 0
    defence: Figure = 0
    road: Figure = 5
    country: Figure = 4
    carries: Annotated[int, within(0, 8)] = 0
    tows: bool = False
    points: Figure = 0
    """For its weapon or vehicle, without the men. With none, it is men alone."""
    tons: Figure = 0
    hq: bool = False

    @cached_property
    def is_vehicle(self) -> bool:
        return self.arm not in (Arm.FOOT, Arm.GUN)

    @cached_property
    def is_armoured(self) -> bool:
        return self.is_vehicle and self.arm is not Arm.TRUCK

    @property
    def worth(self) -> int:
        return self.points + MAN_POINTS * self.men
