"""The rows of the UNITS and ORGANIZATION tables. Distances are in inches."""

from enum import StrEnum, auto

from hc_tui.engine.values import frozen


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


@frozen(kw_only=True, slots=True)
class Kind:
    id: str
    name: str
    letter: str
    arm: Arm
    spot: int
    range: int
    save: int
    move: int
    points: int
    no_save_for: tuple[Arm, ...] = ()
    short_of_anti_tank: bool = False
    exchange: str = ""
    """The kind that a card's base may be swapped for at set-up."""
    reconstructed: tuple[str, ...] = ()
    """The fields that are estimates, because our copy of the table has lost them."""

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
    name: str
    nation: Nation
    bases: dict[str, int]
    reconstructed: bool = False
    basis: str = ""
