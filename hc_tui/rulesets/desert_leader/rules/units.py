"""What is printed on a counter."""

from enum import StrEnum, auto
from typing import Annotated

from attrs import frozen

from hc_tui.engine.serialization import within
from hc_tui.engine.text import Id, Name

Figure = Annotated[int, within(0, 99)]


class Arm(StrEnum):
    INFANTRY = auto()
    GUN = auto()
    TRUCK = auto()
    CARRIER = auto()
    CAR = auto()
    TANK = auto()
    BATTERY = auto()
    AIRCRAFT = auto()


class Weapon(StrEnum):
    NONE = "none"
    SMALL_ARMS = "i"
    ARMOUR_PIERCING = "a"
    HIGH_EXPLOSIVE = "h"
    HOWITZER = "(h)"
    MORTAR = "m"


class Role(StrEnum):
    """The special rules that a counter has."""

    NONE = auto()
    RIFLE = auto()
    MG = auto()
    ENGINEER = auto()
    MOTORCYCLE = auto()
    FLAIL = auto()
    SPONSON = auto()
    CONVOY = auto()


ARMOURED = frozenset({Arm.CARRIER, Arm.CAR, Arm.TANK})
OFF_BOARD = frozenset({Arm.BATTERY, Arm.AIRCRAFT})


def _code(text: str) -> str:
    if not (len(text) == 2 and text.isascii() and text.isalpha()):
        raise ValueError("This must be two letters, from A to Z")
    return text.upper()


@frozen(kw_only=True)
class Kind:
    id: Id
    name: Name
    code: Annotated[str, _code]
    arm: Arm
    role: Role = Role.NONE
    attack: Figure = 0
    weapon: Weapon = Weapon.NONE
    range: Figure = 0
    starred: bool = False
    """Its range may be doubled, at half strength."""
    defence: Annotated[int, within(1, 99)] = 1
    move: Annotated[int, within(0, 24)] = 0
    hull_down: Annotated[int, within(0, 3)] = 2
    """The die modifier that it then has."""
    anti_aircraft: bool = False
    heavy: bool = False
    """A gun of 88 mm or more."""
    flak: Figure = 0
    """Its strength against aircraft, under the optional rule."""
    bombs: Figure = 0
    crosses_ridges: bool = True
    printed: bool = False
    """Its figures are the variant's own, and not stand-ins for the base games' counters."""

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def is_armoured(self) -> bool:
        return self.arm in ARMOURED

    @property
    def is_foot(self) -> bool:
        """Infantry class, less the motorcyclists."""
        return self.arm is Arm.INFANTRY and self.role is not Role.MOTORCYCLE

    @property
    def is_indirect(self) -> bool:
        return self.weapon in (Weapon.HOWITZER, Weapon.MORTAR)

    @property
    def reach(self) -> int:
        return 2 * self.range if self.starred else self.range

    @property
    def figures(self) -> str:
        """As a counter has them: attack, weapon and range, then defence and movement."""
        gun = f"{self.attack}{self.weapon.upper()}" if self.attack else "-"
        if self.arm in OFF_BOARD:
            return f"{gun}, bombs {self.bombs}H" if self.bombs else gun
        return f"{gun}{self.range if self.attack else ''}{'*' if self.starred else ''}/{self.defence}/{self.move}"
