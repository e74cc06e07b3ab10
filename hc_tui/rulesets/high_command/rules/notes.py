"""A side's private notes, which are saved with the game: standing orders, the computer's plan and lessons."""

from enum import StrEnum, auto

from attrs import field, frozen

from hc_tui.engine.decisions import Advice
from hc_tui.engine.lessons import LessonProgress
from hc_tui.engine.orders import Order
from hc_tui.geometry.grid import Cell


class Assignment(StrEnum):
    """A kind of standing order."""

    ADVANCE = "advance"
    HOLD = "hold"
    ATTACK = "attack"
    FALL_BACK = "fall-back"
    BREACH = "breach"
    STAFF = "staff"


class Intent(StrEnum):
    """How a division is to carry out whatever standing order it has."""

    STAY_IN_TRENCHES = "stay-in-trenches"
    TANKS_LEAD = "tanks-lead"
    KEEP_OUT_OF_RANGE = "keep-out-of-range"
    NONE = "none"


class Posture(StrEnum):
    """A way in which the computer may have a division behave."""

    USUAL = auto()
    ASSAULT = auto()
    WARY = auto()
    STAND = auto()
    CONVERGE = auto()
    RAID = auto()
    GUARD = auto()
    RALLY = auto()


@frozen
class Standing:
    """A division's standing order."""

    mission: Assignment
    goal: Cell | None = None
    target: str = ""
    """The enemy division, or Supply Base, to attack."""
    met: tuple[str, ...] = ()
    """The enemy divisions that it has sighted already, and so will not stop for."""
    hq_hit: bool = False


@frozen
class Directives:
    """What outlasts any one standing order, but not the battle."""

    battle: int = 0
    intents: dict[str, Intent] = field(factory=dict)
    air_target: str = ""
    """The enemy division that free aircraft are sent against."""

    def intent_of(self, division: str) -> Intent:
        return self.intents.get(division, Intent.NONE)


@frozen
class Notes:
    proposed: tuple[int, int] | None = None
    """The battle and step of the set-up for which the staff last made a proposal."""
    moved_in: tuple[int, int] | None = None
    """The battle and half-turn of a movement phase of the computer's that a roll has interrupted."""
    postures: dict[str, Posture] = field(factory=dict)
    """Its plan for that phase."""
    standing: dict[str, Standing] = field(factory=dict)
    reviewed: tuple[int, int] | None = None
    """The battle and half-turn in which the standing orders were last given or gone over."""
    schooling: LessonProgress = field(factory=LessonProgress)
    directives: Directives = field(factory=Directives)
    has_commander: bool = False
    """A person plays this side, so the staff gives up no battle and has no manner. It is set only if that matters."""

    def directives_in(self, battle: int) -> Directives:
        return self.directives if self.directives.battle == battle else Directives(battle)

    def orders_in(self, battle: int) -> dict[str, Standing]:
        """The standing orders, by division. Those of an earlier battle have lapsed."""
        return self.standing if self.reviewed and self.reviewed[0] == battle else {}


StaffAdvice = Advice[Order, Notes]
