"""The state of one battle."""

from collections.abc import Callable, Hashable, Iterator
from enum import StrEnum, auto
from functools import cached_property
from typing import TypeVar, cast

from attrs import evolve, field, frozen

from hc_tui.engine.events import Event
from hc_tui.geometry.grid import Area, Cell
from hc_tui.rulesets.high_command.rules.bases import Base, Bases, Deployed, as_bases
from hc_tui.rulesets.high_command.rules.house_rules import HouseRules
from hc_tui.rulesets.high_command.rules.missions import Mission
from hc_tui.rulesets.high_command.rules.places import Battlefield
from hc_tui.rulesets.high_command.rules.plan import Army, Plan, SetUpStep
from hc_tui.rulesets.high_command.rules.scenario import Scenario, Theatre
from hc_tui.rulesets.high_command.rules.staging import Setting, staged
from hc_tui.rulesets.high_command.rules.table import COVER, Table, Terrain
from hc_tui.rulesets.high_command.rules.traits import Knack, has
from hc_tui.rulesets.high_command.rules.units import Nation
from hc_tui.sides import Side

T = TypeVar("T")


class Phase(StrEnum):
    CARDS = "cards"
    MINES = "mines"
    DEPLOYMENT = "deployment"
    REPLACEMENT = "replacement"
    MOVEMENT = "movement"
    DUG_IN_FIRE = "dug-in-fire"
    FIRE = "fire"

    @property
    def label(self) -> str:
        return "Dug-in fire" if self is Phase.DUG_IN_FIRE else self.value


SETTING_UP = (Phase.CARDS, Phase.MINES, Phase.DEPLOYMENT)
FIRING = (Phase.DUG_IN_FIRE, Phase.FIRE)
IN_PLAY = (Phase.REPLACEMENT, Phase.MOVEMENT, *FIRING)


class Ending(StrEnum):
    TIME = auto()
    SUPPLY = auto()
    WIPED_OUT = auto()
    CONCEDED = auto()
    BROKE_OUT = auto()
    TRAPPED = auto()
    ACHIEVED = auto()
    """The winner has met his goals."""
    FOILED = auto()
    """The loser no longer can."""
    BROKEN_OFF = auto()


@frozen
class Result:
    winner: Side | None
    decisive: bool
    margin: int
    ending: Ending


@frozen(kw_only=True)
class Formation:
    id: str
    side: Side
    name: str
    nation: Nation
    mark: str
    """The second character of its bases' counters."""
    hq: str = ""
    arrives: int = 0
    """For a reinforcement, its turn."""
    entry: Cell | None = None
    posted: bool = False
    """The mission put it on the table, and not its commander."""
    traits: tuple[str, ...] = ()


@frozen
class Loan:
    """A trait that a staff card has lent."""

    division: str
    trait: str
    until: int
    """The half-turn in which it is gone."""


@frozen
class Minefield:
    side: Side
    area: Area


@frozen
class Gap:
    area: Area
    used: int = 0
    """How many bases have gone through in this half-turn."""


@frozen
class Trench:
    side: Side
    at: Cell


@frozen(kw_only=True)
class Battle:
    scenario: Scenario
    house: HouseRules
    table: Table
    setting: Setting = field(factory=Setting)
    theatre_number: int = 0
    resting: tuple[str, ...] = ()
    """The cards left out of this battle's packs."""
    chosen: dict[Side, tuple[str, ...]] = field(factory=dict)
    """The cards picked so far. Secret until the hands are dealt."""
    formations: dict[str, Formation] = field(factory=dict)
    bases: dict[str, Base] = field(factory=dict, converter=as_bases)
    aircraft: dict[Side, int] = field(factory=dict)
    minefields: tuple[Minefield, ...] = ()
    gaps: tuple[Gap, ...] = ()
    trenches: tuple[Trench, ...] = ()
    phase: Phase
    mover: Side
    """Whose half-turn, or step of the set-up, this is."""
    step: int = 0
    turn: int = 1
    acted: tuple[str, ...] = ()
    """The bases that have moved or fired in this phase."""
    engineers: tuple[str, ...] = ()
    """The divisions that have tried for a gap in this phase."""
    strikes: tuple[str, ...] = ()
    """The targets of the aircraft placed in this half-turn."""
    held: dict[Side, int] = field(factory=dict)
    """For how many turns each side has held the ground of a mission."""
    goals_met: dict[Side, int] = field(factory=dict)
    """How many of its goals each side has behind it."""
    staff_cards: dict[Side, tuple[str, ...]] = field(factory=dict)
    loans: tuple[Loan, ...] = ()
    broken_off: Side | None = None
    result: Result | None = None

    @cached_property
    def plan(self) -> Plan:
        return staged(self.scenario, self.setting)

    @property
    def place(self) -> Battlefield | None:
        return self.scenario.places.get(self.plan.place)

    @property
    def mission(self) -> Mission | None:
        return self.scenario.missions.get(self.setting.mission)

    @property
    def theatre(self) -> Theatre | None:
        return self.scenario.theatres[self.theatre_number] if self.scenario.theatres else None

    @property
    def decider(self) -> Side:
        return self.mover.enemy if self.phase is Phase.DUG_IN_FIRE else self.mover

    @property
    def half_turn(self) -> int:
        """Counted from 1."""
        return 2 * self.turn - (self.mover is self.plan.first)

    @property
    def last_turn(self) -> int:
        """0 if there is none."""
        return min(filter(None, (self.plan.turns, self.house.turn_limit)), default=0)

    @property
    def set_up_step(self) -> SetUpStep:
        return self.plan.set_up[self.step]

    def army(self, side: Side) -> Army:
        return self.plan.army(side)

    @property
    def indexed(self) -> Bases:
        return as_bases(self.bases)

    def bases_of(self, side: Side) -> Iterator[Base]:
        return (base for base in self.bases.values() if base.side is side)

    def deployed(self, side: Side) -> Deployed:
        return self.indexed.deployed(side)

    def on_table(self, side: Side) -> list[Base]:
        """Supply Bases included."""
        return self.deployed(side).all

    def troops(self, side: Side) -> list[Base]:
        """The bases on the table that can move and fight."""
        return self.deployed(side).troops

    def division(self, division: str) -> list[Base]:
        """Its bases on the table, attached ones included."""
        formation = self.formations.get(division)
        return self.deployed(formation.side).divisions.get(division, []) if formation else []

    def ids_in(self, division: str) -> tuple[str, ...]:
        return tuple(base.id for base in self.division(division))

    def hq_of(self, base: Base) -> Base | None:
        """Its HQ, if that is on the table."""
        hq = self.bases.get(self.formations[base.division].hq) if base.division else None
        return hq if hq and hq.on_table else None

    def ground(self, base: Base) -> Terrain:
        return self.table.terrain[base.at]

    def in_cover(self, base: Base) -> bool:
        return self.ground(base) in COVER and not base.kind.is_supply

    def is_dug_in(self, base: Base) -> bool:
        return base.at in self.trench_owners and base.kind.digs_in

    def has_dug_in_fire(self, base: Base) -> bool:
        return self.is_dug_in(base) or has(base.kind, Knack.FIRES_FIRST)

    @cached_property
    def trench_owners(self) -> dict[Cell, Side]:
        return {trench.at: trench.side for trench in self.trenches}

    def with_bases(self, *changed: Base) -> "Battle":
        return evolve(self, bases=self.indexed.changed(*changed))

    def having_acted(self, base: Base) -> "Battle":
        return evolve(self, acted=(*self.acted, base.id))

    def remembered(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Work out something that follows from this state only once."""
        if key not in self._memory:
            self._memory[key] = work_out()
        return cast(T, self._memory[key])

    @cached_property
    def _memory(self) -> dict[Hashable, object]:
        return {}


Ruling = tuple[Battle, tuple[Event, ...]]
"""The battle after a rule has been applied, and what happened."""


def in_turn(battle: Battle, *rules: Callable[[Battle], Ruling]) -> Ruling:
    """Apply rules one after another, until the battle ends."""
    events: list[Event] = []
    for rule in rules:
        if not battle.result:
            battle, happened = rule(battle)
            events += happened
    return battle, tuple(events)
