"""The plan of a battle, as a scenario file gives it: the table, the armies and the aim."""

from enum import StrEnum, auto
from typing import Annotated, Literal

from attrs import field, frozen

from hc_tui.engine.serialization import at_most, within
from hc_tui.engine.text import Id, Name
from hc_tui.geometry.grid import Area, Cell
from hc_tui.rulesets.high_command.rules.drawing import WIDEST, Drawing
from hc_tui.rulesets.high_command.rules.units import MOST_BASES, Nation, Strength
from hc_tui.sides import Side

LONGEST_BATTLE = LONGEST_CAMPAIGN = 999
"""Turns, and battles. Play stops there whatever the scenario and the options say."""
MOST_FORMATIONS = 35
"""On one side: each needs a digit or a letter for its counters."""
Turn = Annotated[int, within(0, LONGEST_BATTLE)]
Few = Annotated[int, within(0, 99)]
Places = Annotated[tuple[Cell, ...], at_most(99)]


class Edge(StrEnum):
    WEST = auto()
    EAST = auto()

    @property
    def outward(self) -> int:
        """The sign of a step toward this edge."""
        return -1 if self is Edge.WEST else 1

    @property
    def opposite(self) -> "Edge":
        return Edge.EAST if self is Edge.WEST else Edge.WEST


@frozen(kw_only=True)
class Card:
    """A formation: a row of the ORGANIZATION table, changed or replaced by `bases`."""

    id: Id
    name: Name
    row: Id = ""
    nation: Nation | None = None
    bases: dict[Id, Strength] = field(factory=dict)
    names: dict[Id, Name] = field(factory=dict)
    """What its bases of each kind are called, such as M13/40."""
    attached_to: Id = ""
    places: Annotated[tuple[Cell, ...], at_most(MOST_BASES)] = ()
    """Where its bases start, in the order of the UNITS table, if the player does not set them up."""
    dispersed: dict[Id, Strength] = field(factory=dict)
    """How many of each kind start in the box. An HQ starts on the table, and spends the first turn recovering."""
    arrives: Turn = 0
    """The turn in which it comes on as a reinforcement; 0 if it is there from the start."""
    entry: Cell | None = None
    """Where it comes on, if not at the middle of its own edge."""
    swaps: dict[Id, dict[Id, Id]] = field(factory=dict)
    """For one of the scenario's `switches`, the kinds that change when it is on."""
    traits: Annotated[tuple[Id, ...], at_most(12)] = ()


Cards = Annotated[tuple[Card, ...], at_most(MOST_FORMATIONS)]


class Manner(StrEnum):
    """How the computer commands an army."""

    BOLD = auto()
    METHODICAL = auto()
    RAIDER = auto()


@frozen(kw_only=True)
class Army:
    edge: Edge
    zone: Area
    formations: Cards = ()
    aircraft: Few = 0
    aircraft_from: Turn = 1
    """The first turn in which they fly."""
    supply: Places = ()
    deep_supply: Places = ()
    """Further Supply Bases for the deepest table."""
    defences: Area | None = None
    """Where its mines and trenches may go."""
    mines: Few = 0
    """Inches of mine belt."""
    mine_blocks: Few = 0
    trenches: Few = 0
    all_dug_in: bool = False
    minefields: Annotated[tuple[Area, ...], at_most(99)] = ()
    """Mines that are laid already."""
    stands_fast: bool = False
    """Its bases never move."""
    manner: Manner | None = None
    staff_cards: Annotated[tuple[Id, ...], at_most(12)] = ()


@frozen(kw_only=True)
class SetUpStep:
    side: Side
    places: Literal["mines", "troops"]
    nation: Nation | None = None


@frozen(kw_only=True)
class Points:
    """Victory goes to the side that destroys more, or every Supply Base, or the whole enemy army."""

    rule: Literal["points"]
    victory: Annotated[int, within(1, 9999)] = 5
    decisive: Annotated[int, within(1, 9999)] = 10


@frozen(kw_only=True)
class Breakout:
    """`side` wins by taking `bases` off the far edge. Any other ending is its defeat."""

    rule: Literal["breakout"]
    side: Side
    bases: Annotated[int, within(1, MOST_BASES)]


@frozen(kw_only=True)
class Objective:
    name: Name
    area: Area


@frozen(kw_only=True)
class Objectives:
    """`side` wins by holding every area at the end, and loses by holding none."""

    rule: Literal["objectives"]
    side: Side
    objectives: Annotated[tuple[Objective, ...], at_most(12)]

    @property
    def areas(self) -> dict[str, Area]:
        return {objective.name: objective.area for objective in self.objectives}


class Deed(StrEnum):
    """What a goal counts."""

    HOLD = auto()
    """Turns for which the ground has been held."""
    REACH = auto()
    """Bases on or beside the ground."""
    BURN = auto()
    """Enemy Supply Bases destroyed."""
    EXIT = auto()
    """Bases that have left by the far edge."""
    ESCAPE = auto()
    """Bases that have left by their own edge."""
    DESTROY = auto()
    """Victory points scored."""
    SPARE = auto()
    """Victory points given away, of which there must be no more than the count."""
    WIN = auto()
    """Nothing: only its turn matters."""


@frozen(kw_only=True)
class Goal:
    to: Deed
    count: Annotated[int, within(1, MOST_BASES)] = 1
    after: Turn = 0
    """The last turn in which it is too soon."""
    by: Turn = 0
    """The last turn in which it can be met; 0 for any."""


GoalList = Annotated[tuple[Goal, ...], at_most(4)]


@frozen(kw_only=True)
class Aim:
    goals: GoalList = ()
    bonus: Goal | None = None
    """It makes a victory decisive."""


@frozen(kw_only=True)
class Goals:
    """The first side to meet all its goals wins at once."""

    rule: Literal["goals"]
    ground: Objective | None = None
    otherwise: Side | None = None
    """Who wins if neither does. With nobody, it is whoever has held the ground for longer, or else leads."""
    rout_wins: bool = True
    """Whether wiping out the enemy wins for a side that has goals still to meet."""
    axis: Aim = Aim()
    allies: Aim = Aim()

    def aim(self, side: Side) -> Aim:
        return self.axis if side is Side.AXIS else self.allies


@frozen(kw_only=True)
class Landmark:
    name: Name
    area: Area
    key: bool = False
    """A mission may be fought for it."""


Landmarks = Annotated[tuple[Landmark, ...], at_most(20)]

_USUAL_SET_UP = (
    SetUpStep(side=Side.ALLIES, places="mines"),
    SetUpStep(side=Side.AXIS, places="mines"),
    SetUpStep(side=Side.ALLIES, places="troops"),
    SetUpStep(side=Side.AXIS, places="troops"),
)


@frozen(kw_only=True)
class Plan:
    """The table, the armies and the aim of a battle."""

    map: Drawing
    width: Annotated[int, within(0, WIDEST)] = 0
    """If it is given, shorter rows of the map are filled out with desert."""
    landmarks: Landmarks = ()
    place: Id = ""
    """One of the scenario's places, which gives the map and its landmarks."""
    scatter_terrain: bool = False
    first: Side = Side.AXIS
    set_up: Annotated[tuple[SetUpStep, ...], at_most(12)] = _USUAL_SET_UP
    turns: Turn = 0
    """The last turn; 0 for none."""
    dusk: Turn = 0
    """The first turn that is rolled for; 0 for none."""
    break_off: Turn = 0
    """The first turn in which a commander may break off; 0 for never."""
    victory: Points | Breakout | Objectives | Goals
    axis: Army
    allies: Army

    @property
    def objectives(self) -> dict[str, Area]:
        match self.victory:
            case Objectives(areas=areas):
                return areas
            case Goals(ground=Objective(name=name, area=area)):
                return {name: area}
        return {}

    def army(self, side: Side) -> Army:
        return self.axis if side is Side.AXIS else self.allies
