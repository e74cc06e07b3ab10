"""The state of a battle on the operations map."""

from enum import StrEnum, auto
from functools import cached_property
from typing import Annotated

from attrs import evolve, field, frozen

from hc_tui.engine.serialization import within
from hc_tui.geometry.grid import Area, Cell
from hc_tui.rulesets.afrika_korps.rules.dates import DAWN, DUSK
from hc_tui.rulesets.afrika_korps.rules.items import Items
from hc_tui.rulesets.afrika_korps.rules.kinds import Kind
from hc_tui.rulesets.afrika_korps.rules.scenario import Scenario
from hc_tui.sides import Side

AREA, CENTRE = Area(0, 0, 29, 29), Cell(15, 15)
DEPLOYMENT, CLEAR_OF_ENEMY = 5, 3
"""Miles from the centre."""
LAST_HOUR = 2 * 24 + DUSK


class Terrain(StrEnum):
    """Each value is the character that stores it."""

    DESERT = "."
    ROAD = "="
    ESCARPMENT = "^"
    TOWN = "#"
    SEA = "~"
    MARSH = "%"


class Troops(StrEnum):
    FOOT = auto()
    MOTORISED = auto()
    TANKS = auto()


MILES = {Troops.FOOT: (3, 3), Troops.MOTORISED: (16, 10), Troops.TANKS: (12, 7)}
"""In an hour, by day and by night."""


@frozen
class Model:
    kind: Kind
    men: Annotated[int, within(0, 12)]


@frozen(kw_only=True)
class Force:
    """A strategic unit, under the same id."""

    id: str
    side: Side
    name: str
    troops: Troops
    at: Cell
    models: tuple[Model, ...]
    mustered: Items
    """The real men and equipment that it brought."""
    stragglers: int = 0
    """Figures that got away from their wrecks."""
    captured: Items = field(factory=dict)
    is_shaky: bool = False
    supplied: bool = True
    entrenched: bool = False
    bunkers: int = 0
    goal: Cell | None = None

    @property
    def men(self) -> int:
        return sum(model.men for model in self.models)

    @property
    def worth(self) -> int:
        return sum(model.kind.points + model.men for model in self.models)


@frozen(kw_only=True)
class Operation:
    scenario: Scenario
    name: str
    rows: tuple[str, ...]
    attacker: Side
    approach: Cell
    """The middle of the attackers' entry."""
    hour: int = DAWN
    mover: Side
    deploying: bool = True
    forces: dict[str, Force]
    engaged: tuple[str, ...] = ()
    """The forces that are in contact, while the table is in play."""
    winner: Side | None = None

    @property
    def decider(self) -> Side:
        return self.mover

    @property
    def units(self) -> dict[str, Force]:
        """What an order can name."""
        return self.forces

    @property
    def day(self) -> int:
        return self.hour // 24 + 1

    @cached_property
    def occupants(self) -> dict[Cell, Force]:
        return {force.at: force for force in self.forces.values() if force.men}

    def army(self, side: Side) -> list[Force]:
        return [force for force in self.occupants.values() if force.side is side]

    def terrain(self, at: Cell) -> Terrain:
        return Terrain(self.rows[at.y][at.x])

    def is_passable(self, at: Cell) -> bool:
        return AREA.holds(at) and self.rows[at.y][at.x] not in Terrain.SEA + Terrain.MARSH

    def with_forces(self, *forces: Force) -> "Operation":
        return evolve(self, forces=self.forces | {force.id: force for force in forces})
