"""The shape of an Afrika Korps scenario file."""

from enum import StrEnum, auto
from functools import cached_property
from typing import Annotated, Self

from attrs import evolve, field, frozen

from hc_tui.engine.lessons import TaughtScenario
from hc_tui.engine.serialization import at_most, within
from hc_tui.engine.text import Id, Name
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.rules.dates import Month
from hc_tui.rulesets.afrika_korps.rules.formations import SUPPLY, SUPPLY_COUNTER, Establishment, Formation, Listing
from hc_tui.rulesets.afrika_korps.rules.kinds import Kind, Nation, Weapon
from hc_tui.rulesets.afrika_korps.rules.staff_tables import Mediterranean
from hc_tui.rulesets.afrika_korps.rules.theatre import Theatre
from hc_tui.sides import Side

Few = Annotated[int, within(0, 12)]
Points = Annotated[int, within(0, 1_000_000)]
Turns = Annotated[int, within(1, 99)]


@frozen(kw_only=True)
class Sinkings:
    month: Month
    on: Annotated[int, within(0, 6)]
    """From that month, a ship is sunk on this roll or less."""


@frozen(kw_only=True)
class Lifeline:
    """One side's shipping and replacements."""

    home: Name
    local: Name
    home_points: Points
    local_points: Points
    ships: Annotated[int, within(1, 3)] = 3
    tons: Annotated[int, within(100, 100_000)] = 4000
    days: Annotated[int, within(0, 60)] = 0
    """Of supply, in one ship. With none, supply needs no ships."""
    sinkings: Annotated[tuple[Sinkings, ...], at_most(12)] = ()
    bonus: Annotated[int, within(-3, 3)] = 0
    """On every ship's die."""
    counters: Annotated[int, within(1, 9)]
    """The most supply counters that it may form."""
    supply: Annotated[tuple[Id, ...], at_most(9)] = ()
    """The places at which it starts with a full one."""
    holds: Annotated[tuple[Id, ...], at_most(100)] = ()
    """The places that it starts with, besides its base."""


@frozen(kw_only=True)
class CampaignPlan:
    start: Month = "1941-04"
    turns: Turns = 38
    staff_phase: bool = False
    markers: Annotated[tuple[Id, ...], at_most(40)] = ()
    """The events of its staff phase. If there are none, it has no such phase to offer."""
    long_war: bool = False
    long_war_turns: Annotated[int, within(0, 99)] = 0
    """If there are none, it has no long war to offer."""
    france_fights: bool = False
    """The French corps are in Tunisia from the start."""
    objectives: Annotated[dict[Id, Few], at_most(20)] = field(factory=dict)
    axis_needs: Annotated[int, within(0, 240)] = 0
    """The objective points that win for the Axis when time is up. With none, the Allies win then."""
    wins_at_once: bool = False
    """The Axis wins as soon as it ends a turn with those points, and in no other way."""
    only: Annotated[tuple[Id, ...], at_most(150)] = ()
    """The formations that are in play, if not all."""


class Edge(StrEnum):
    NORTH = auto()
    SOUTH = auto()
    WEST = auto()
    EAST = auto()


@frozen(kw_only=True)
class Company:
    """Stands that take a group's orders together."""

    name: Name
    stands: Annotated[dict[Id, Few], at_most(12)]
    at: Cell | None = None
    """Where it forms up, unless its player moves it."""
    turn: Turns = 1
    """If later than the first, it comes on by its own edge then."""


@frozen(kw_only=True)
class Party:
    name: Name
    nation: Nation
    elite: bool = False
    edge: Edge
    entrenched: bool = False
    bunkers: Few = 0
    groups: Annotated[tuple[Company, ...], at_most(12)]


def _table(text: str) -> str:
    rows = hexes.rows_of(text).values()
    if len(rows) > 24 or max(map(len, rows), default=0) > 72:
        raise ValueError("The table is larger than the limit of 72 columns by 24 rows")
    return text


@frozen(kw_only=True)
class TablePlan:
    map: Annotated[str, _table]
    hour: Annotated[int, within(0, 23)] = 6
    turns: Turns = 12
    attacker: Side
    objective: Cell | None = None
    objective_name: Name = "Objective"
    objective_points: Points = 0
    axis: Party
    allies: Party

    def party(self, side: Side) -> Party:
        return self.axis if side is Side.AXIS else self.allies


@frozen(kw_only=True, eq=False)
class Scenario(TaughtScenario):
    weapons: Annotated[dict[Id, Weapon], at_most(100)]
    stands: Annotated[dict[Id, Kind], at_most(200)]
    establishments: Annotated[dict[Id, Establishment], at_most(50)]
    formations: Annotated[dict[Id, Listing], at_most(150)]
    theatre: Theatre
    lifelines: dict[Side, Lifeline]
    mediterranean: Mediterranean
    campaign: CampaignPlan | None = None
    battle: TablePlan | None = None

    def thinned(self) -> Self:
        """With no place and no month for the formations that its campaign leaves out."""
        if not (self.campaign and (only := self.campaign.only)):
            return self
        rows = {key: row if key in only else evolve(row, at=None, arrives=None) for key, row in self.formations.items()}
        return evolve(self, formations=rows)

    @cached_property
    def order_of_battle(self) -> dict[str, Formation]:
        listed = self.formations.items()
        made = {key: Formation.of(key, row, self.establishments[row.establishment], self.stands) for key, row in listed}
        return made | {SUPPLY: SUPPLY_COUNTER}

    @cached_property
    def arms(self) -> dict[Kind, tuple[Weapon, ...]]:
        return {kind: tuple(self.weapons[name] for name in kind.weapons) for kind in self.stands.values()}
