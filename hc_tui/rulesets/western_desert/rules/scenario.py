"""The shape of a Western Desert scenario file."""

import re
from enum import StrEnum, auto
from string import ascii_uppercase
from typing import Annotated

from attrs import field, frozen

from hc_tui.engine.drawings import no_larger_than
from hc_tui.engine.lessons import TaughtScenario
from hc_tui.engine.serialization import at_most, within
from hc_tui.engine.text import Id, Name
from hc_tui.geometry.grid import Area, Cell
from hc_tui.geometry.hexes import Direction
from hc_tui.rulesets.western_desert.rules.units import Kind
from hc_tui.sides import Side

WIDEST, TALLEST, MOST_UNITS = 40, 30, 60
Bound = Annotated[int, within(0, 96)]
Few = Annotated[int, within(0, 12)]
Roster = dict[Id, Annotated[int, within(0, MOST_UNITS)]]


class Edge(StrEnum):
    WEST = auto()
    EAST = auto()
    NORTH = auto()
    SOUTH = auto()

    @property
    def direction(self) -> Direction:
        """A hex has no side to the north or south, so those take the more westerly."""
        return Direction(self if self in (Edge.WEST, Edge.EAST) else f"{self}-west")

    def of(self, area: Area) -> Area:
        """The hexes along it."""
        return {
            Edge.WEST: area._replace(right=area.left),
            Edge.EAST: area._replace(left=area.right),
            Edge.NORTH: area._replace(bottom=area.top),
            Edge.SOUTH: area._replace(top=area.bottom),
        }[self]


def _time(text: str) -> str:
    if not re.fullmatch(r"([01]?[0-9]|2[0-3]):[03]0", text.strip()):
        raise ValueError('This must be a time on the hour or the half-hour, such as "07:30"')
    return text.strip().zfill(5)


@frozen(kw_only=True)
class Wave:
    """Reserves, which may enter from a given bound."""

    turn: Bound
    units: Roster
    entry: Area | None = None
    """The hexes by which they enter, if not the whole of their base edge."""


@frozen(kw_only=True)
class Force:
    name: Name = ""
    base: Edge
    zone: Area
    units: Roster
    reserves: Annotated[tuple[Wave, ...], at_most(12)] = ()
    hqs: Few = 1
    air: Few = 1
    """Bounds with air support."""
    surprised: Bound = 0
    """Until this bound is over, it cannot roll for action points."""
    mines: Few = 0
    """Hexes of them, to lay in its zone."""
    picks: bool = False
    """Its player chooses what each unit is."""
    flanks: bool = False
    """Its player chooses the edge by which its reserves enter."""


@frozen(kw_only=True)
class Plan:
    map: Annotated[str, no_larger_than(WIDEST, TALLEST)]
    start: Annotated[str, _time] = "07:00"
    turns: Annotated[int, within(1, 96)] = 12
    attacker: Side
    """It sets up second, and moves first."""
    encounter: bool = False
    """Nobody starts dug in, or holding the objectives."""
    objectives: Annotated[tuple[Cell, ...], at_most(12)] = ()
    names: Annotated[dict[Cell, Name], at_most(12)] = field(factory=dict)
    """What its objectives are called."""
    mines: Annotated[tuple[Cell, ...], at_most(200)] = ()
    axis: Force
    allies: Force

    def name_of(self, objective: Cell) -> str:
        return self.names.get(objective) or f"Objective {ascii_uppercase[self.objectives.index(objective)]}"

    def force(self, side: Side) -> Force:
        return self.axis if side is Side.AXIS else self.allies


@frozen(kw_only=True)
class Random:
    """The units that each side is first offered. The dice make the rest of the plan."""

    axis: Annotated[tuple[Id, ...], at_most(12)]
    allies: Annotated[tuple[Id, ...], at_most(12)]


@frozen(kw_only=True, eq=False)
class Scenario(TaughtScenario):
    units: Annotated[dict[Id, Kind], at_most(200)]
    battle: Plan | None = None
    random: Random | None = None
