"""The shape of a High Command scenario file."""

from enum import StrEnum, auto
from typing import Any, Literal

from attrs import field

from hc_tui.engine import contract
from hc_tui.engine.sides import Side
from hc_tui.engine.values import frozen
from hc_tui.geometry.grid import Area, Cell
from hc_tui.rulesets.high_command.units import Kind, Nation, Organization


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

    id: str
    name: str
    row: str = ""
    nation: Nation | None = None
    bases: dict[str, int] = field(factory=dict)
    names: dict[str, str] = field(factory=dict)
    """What its bases of each kind are called, such as M13/40."""
    attached_to: str = ""
    places: tuple[Cell, ...] = ()
    """Where its bases start, in the order of the UNITS table, if the player does not set them up."""
    swaps: dict[str, dict[str, str]] = field(factory=dict)
    """For one of the scenario's `switches`, the kinds that change when it is on."""


@frozen(kw_only=True)
class Army:
    edge: Edge
    zone: Area
    formations: tuple[Card, ...] = ()
    aircraft: int = 0
    aircraft_from: int = 1
    """The first turn in which they fly."""
    supply: tuple[Cell, ...] = ()
    deep_supply: tuple[Cell, ...] = ()
    """Further Supply Bases for the deepest table."""
    defences: Area | None = None
    """Where its mines and trenches may go."""
    mines: int = 0
    """Inches of mine belt."""
    mine_blocks: int = 0
    trenches: int = 0
    all_dug_in: bool = False
    minefields: tuple[Area, ...] = ()
    """Mines that are laid already."""
    stands_fast: bool = False
    """Its bases never move."""


@frozen(kw_only=True)
class SetUpStep:
    side: Side
    places: Literal["mines", "troops"]
    nation: Nation | None = None


@frozen(kw_only=True)
class Points:
    """Victory goes to the side that destroys more, or every Supply Base, or the whole enemy army."""

    rule: Literal["points"]
    victory: int = 5
    decisive: int = 10


@frozen(kw_only=True)
class Breakout:
    """`side` wins by taking `bases` off the far edge. Any other ending is its defeat."""

    rule: Literal["breakout"]
    side: Side
    bases: int


@frozen(kw_only=True)
class Objectives:
    """`side` wins by holding every area at the end, and loses by holding none."""

    rule: Literal["objectives"]
    side: Side
    areas: dict[str, Area]


@frozen(kw_only=True)
class Plan:
    """The table, the armies and the aim of a battle."""

    map: str
    scatter_terrain: bool = False
    first: Side = Side.AXIS
    set_up: tuple[SetUpStep, ...]
    turns: int = 0
    """The last turn; 0 for none."""
    dusk: int = 0
    """The first turn that is rolled for; 0 for none."""
    victory: Points | Breakout | Objectives
    axis: Army
    allies: Army

    def army(self, side: Side) -> Army:
        return self.axis if side is Side.AXIS else self.allies


@frozen(kw_only=True)
class Deck:
    hand: int = 4
    cards: tuple[Card, ...]
    blank: str = ""
    """Why the blank card brings nothing. A deck without this has no blank."""
    commanders: tuple[str, ...] = ()


@frozen(kw_only=True)
class Theatre:
    """One campaign's decks and its track, which runs from the Axis last stand to the Allied one."""

    name: str
    date: str = ""
    briefing: str = ""
    track: tuple[str, ...]
    start: str
    attacker: Side
    axis: Deck
    allies: Deck

    def deck(self, side: Side) -> Deck:
        return self.axis if side is Side.AXIS else self.allies


@frozen(kw_only=True)
class Switch:
    """An option of the scenario's own, off unless chosen."""

    label: str
    help: str = ""


class Moment(StrEnum):
    """A situation that a lesson waits for."""

    ALWAYS = "always"
    NOTHING_DONE = "nothing-done"
    ONE_DONE = "one-done"
    SOMETHING_DONE = "something-done"
    OUT_OF_COMMAND = "out-of-command"
    AIRCRAFT_FREE = "aircraft-free"
    NEAR_MINES = "near-mines"
    CAN_CLEAR = "can-clear"
    GAP_OPEN = "gap-open"
    MAY_CLAIM = "may-claim"


@frozen(kw_only=True)
class Lesson:
    title: str
    text: str
    """A verb or an action in braces stands for its key."""
    spoken: str = ""
    """The same for a player who types orders and has no map, if the text will not do."""
    phase: Literal["replacement", "movement", "dug-in-fire", "fire"]
    when: Moment = Moment.ALWAYS
    from_turn: int = 1
    after: str = ""
    """The title of a lesson that must have been learnt."""
    side: Side = Side.AXIS
    repeats: bool = False


@frozen(kw_only=True, eq=False)
class Scenario(contract.Scenario):
    units: dict[str, Kind]
    organization: dict[str, Organization]
    battle: Plan
    theatres: tuple[Theatre, ...] = ()
    """A campaign fights them in order; a battle is dealt from the one that the `deck` option names."""
    options: dict[str, Any] = field(factory=dict)
    """Defaults that differ from the usual ones."""
    switches: dict[str, Switch] = field(factory=dict)
    lessons: tuple[Lesson, ...] = ()

    def strength(self, card: Card) -> dict[str, int]:
        """How many bases of each kind a card brings, in the order of the UNITS table."""
        printed = self.organization[card.row].bases if card.row else {}
        bases = printed | card.bases
        return {kind: bases[kind] for kind in self.units if bases.get(kind)}

    def nation(self, card: Card, side: Side) -> Nation:
        if card.nation:
            return card.nation
        if card.row:
            return self.organization[card.row].nation
        return Nation.GERMAN if side is Side.AXIS else Nation.BRITISH
