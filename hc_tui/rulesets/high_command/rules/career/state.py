"""The state of a career."""

from enum import StrEnum, auto

from attrs import evolve, field, frozen

from hc_tui.rulesets.high_command.rules.battle import Result
from hc_tui.rulesets.high_command.rules.scenario import Scenario
from hc_tui.rulesets.high_command.rules.war import Command, Fixture, Posting, Sector, War
from hc_tui.sides import Side


class Stop(StrEnum):
    """A decision between battles. After the first, they come in this order."""

    COMMAND = auto()
    PROMOTION = auto()
    SIGNAL = auto()
    OPERATION = auto()
    PREPARATION = auto()


class Finish(StrEnum):
    """How a career ends."""

    WON = auto()
    HELD = auto()
    """The last battle was lost, but not the command."""
    RELIEVED = auto()
    RESIGNED = auto()
    UNOPPOSED = auto()
    """The other player has resigned."""


@frozen(kw_only=True)
class Division:
    id: str
    name: str
    establishment: dict[str, int]
    """Its bases of each type when it is up to strength."""
    bases: dict[str, int]
    traits: tuple[str, ...] = ()
    honours: tuple[str, ...] = ()
    away: int = 0
    """The battles that it has yet to miss."""
    battles: int = 0
    kills: int = 0
    lost: int = 0
    rebuilt: int = 0

    @property
    def size(self) -> int:
        return sum(self.bases.values())

    @property
    def missing(self) -> int:
        return sum(self.establishment.values()) - self.size


@frozen(kw_only=True)
class Operation:
    place: str
    mission: str
    attacks: bool
    stakes: int = 0
    enemy: tuple[Division, ...]
    """As they will come."""
    enemy_cards: tuple[str, ...] = ()
    reward: str = ""


class Ware(StrEnum):
    PURCHASE = auto()
    STAFF_CARD = auto()
    REFIT = auto()


@frozen
class Offer:
    ware: Ware
    id: str
    division: str = ""


@frozen(kw_only=True)
class Portents:
    """What is in store for the next battle."""

    aircraft: int = 0
    enemy: int = 0
    traits: tuple[str, ...] = ()
    enemy_traits: tuple[str, ...] = ()
    rested: bool = False


@frozen(kw_only=True)
class Toll:
    """What a battle cost a division, and what it did."""

    division: str
    name: str
    bases: int
    kills: int
    lost: int
    """Until it rests."""
    saved: int
    """Those that were in the box, and have come back."""
    rebuilt: bool = False


@frozen(kw_only=True)
class Entry:
    """A battle, in the war diary."""

    sector: int
    place: str
    mission: str
    attacks: bool
    stakes: int
    reward: str
    rewarded: str = ""
    """The division that it went to, if it was for one."""
    result: Result
    turns: int
    tolls: tuple[Toll, ...]
    enemy_lost: int
    short: int
    """The bases that its divisions were missing as they went in."""
    rested: bool = False
    unspent: int
    unplayed: int
    confidence: int
    """Afterwards."""

    @property
    def lost(self) -> int:
        return sum(toll.lost for toll in self.tolls)


@frozen(kw_only=True)
class Reply:
    """How a signal was answered."""

    battle: int
    signal: str
    answer: str
    division: str
    """Its name."""
    passed: bool | None = None


@frozen(kw_only=True)
class Career:
    scenario: Scenario
    side: Side
    length: str
    posting: int
    teaches: bool = False
    command: str = ""
    stop: Stop | None = None
    """None during a battle, and at the end."""
    front: int
    supply: int
    confidence: int
    corps: tuple[Division, ...] = ()
    enemy: tuple[Division, ...] = ()
    staff_cards: tuple[str, ...] = ()
    portents: Portents = Portents()
    promotions: tuple[str, ...] = ()
    """The divisions that are due one."""
    offered_traits: tuple[str, ...] = ()
    """Those that the first of them may choose from."""
    signal: str = ""
    concerned: str = ""
    """The division that the signal is about."""
    operations: tuple[Operation, ...] = ()
    operation: Operation | None = None
    roster: tuple[str, ...] = ()
    """The divisions that can fight, of which the first go."""
    offers: tuple[Offer, ...] = ()
    kills: dict[str, int] = field(factory=dict)
    """In this battle, by division."""
    diary: tuple[Entry, ...] = ()
    replies: tuple[Reply, ...] = ()
    fate: Finish | None = None

    @property
    def war(self) -> War:
        assert self.scenario.career
        return self.scenario.career

    @property
    def fixtures(self) -> tuple[Fixture, ...]:
        return self.war.lengths[self.length].battles

    @property
    def battle(self) -> int:
        """The number of the one in hand or to come, or once it is all over, of the last."""
        return max(1, len(self.diary) + (self.fate is None))

    @property
    def fixture(self) -> Fixture:
        return self.fixtures[self.battle - 1]

    @property
    def sector(self) -> Sector:
        return list(self.war.sectors.values())[self.front]

    @property
    def appointment(self) -> Command:
        return self.war.commands[self.command]

    @property
    def hardships(self) -> list[Posting]:
        return list(self.war.postings.values())[: self.posting]

    @property
    def most_confidence(self) -> int:
        return max(1, self.war.rates.most_confidence + sum(each.confidence for each in self.hardships))

    @property
    def victories(self) -> int:
        return sum(entry.result.winner is self.side for entry in self.diary)

    def division(self, division_id: str) -> Division:
        return next(each for each in self.corps if each.id == division_id)

    def with_division(self, changed: Division) -> "Career":
        return evolve(self, corps=tuple(changed if each.id == changed.id else each for each in self.corps))
