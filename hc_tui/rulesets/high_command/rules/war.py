"""What a career is made from, as its files give it."""

import re
from enum import StrEnum, auto
from typing import Annotated

from attrs import field, frozen

from hc_tui.engine.serialization import at_most, within
from hc_tui.engine.text import Id, Name, Paragraph
from hc_tui.rulesets.high_command.rules.plan import Few, Manner
from hc_tui.rulesets.high_command.rules.units import Arm, Nation
from hc_tui.sides import Side


def _month(text: str) -> str:
    if not re.fullmatch(r"[0-9]{4}-(0[1-9]|1[0-2])", text):
        raise ValueError('Write the year and then the month, such as "1942-05"')
    return text


Month = Annotated[str, _month]
EARLIEST, LATEST = "0000-01", "9999-12"
Change = Annotated[int, within(-50, 50)]
Ids = Annotated[tuple[Id, ...], at_most(12)]


@frozen(kw_only=True)
class Dated:
    """Something that belongs to some months of the war, and perhaps to one side."""

    side: Side | None = None
    first: Month = EARLIEST
    last: Month = LATEST

    def suits(self, side: Side, month: str) -> bool:
        return self.side in (None, side) and self.first <= month <= self.last


@frozen(kw_only=True)
class Effect:
    """What a reward, a purchase or an answer to a signal does."""

    supply: Change = 0
    confidence: Change = 0
    staff_card: Id = ""
    joins: bool = False
    """Another division joins the corps."""
    refills_all: bool = False

    # For the next battle.
    aircraft: Change = 0
    enemy: Change = 0
    """In hundredths of his strength."""
    trait: Id = ""
    enemy_trait: Id = ""

    # For the division concerned.
    attaches: Ids = ()
    """A base of each of these types, for good."""
    upgrades: dict[Id, Id] = field(factory=dict)
    refills: bool = False
    loses: Few = 0
    """Bases, until it rests."""
    away: Few = 0
    """The battles that it misses."""
    promotes: bool = False


@frozen(kw_only=True)
class Purchase(Dated):
    name: Name
    price: Few
    effect: Effect


@frozen(kw_only=True)
class Reward(Dated):
    name: Name
    stakes: Annotated[int, within(-1, 1)]
    """That of the operations that offer it: -1 for the easier, and 1 for the harder."""
    effect: Effect


@frozen(kw_only=True)
class Answer:
    label: Name
    told: Paragraph = ""
    """What the service record says was done."""
    effect: Effect = Effect()
    needs: Annotated[int, within(0, 6)] = 0
    """If it is a gamble, the score on which it comes off."""
    passed: Effect = Effect()
    failed: Effect = Effect()


class Concerning(StrEnum):
    """Which division a signal is about."""

    ANY = auto()
    STRONGEST = auto()
    WEAKEST = auto()


@frozen(kw_only=True)
class Signal(Dated):
    name: Name
    text: Paragraph
    """`{division}` stands for the one concerned."""
    concerning: Concerning = Concerning.ANY
    arm: Arm | None = None
    """That division must have some of these."""
    answers: Annotated[dict[Id, Answer], at_most(3)]


@frozen(kw_only=True)
class Raising(Dated):
    """A division as it is raised. It serves in either a corps or the enemy's army."""

    name: Name
    nation: Nation
    bases: dict[Id, Annotated[int, within(1, 14)]]


@frozen(kw_only=True)
class Command:
    name: Name
    side: Side
    story: Paragraph = ""
    divisions: Ids
    doctrine: Name
    trait: Id = ""
    """Every division of the corps has it."""
    each_battle: Effect = Effect()
    each_victory: Effect = Effect()


@frozen(kw_only=True)
class General(Dated):
    name: Name
    manner: Manner


@frozen(kw_only=True)
class Habits:
    """Those of a general with a manner."""

    missions: Ids
    """Of each choice of operations, one is his own attack, on one of these."""
    staff_cards: Ids


@frozen(kw_only=True)
class Sector:
    name: Name
    places: Ids
    set_piece: Name
    first: Month = EARLIEST
    """Until then the front stops short of it."""
    supply: dict[Side, Few]
    """What arrives after each battle while the front is here."""


@frozen(kw_only=True)
class Fixture:
    """One of the battles of a career."""

    month: Month
    enemy: Annotated[int, within(50, 600)]
    """The might that the enemy brings to an even fight against three divisions."""
    seasoning: Annotated[int, within(0, 3)] = 0
    """The fewest traits that any division of his has by then. They are no part of that might."""
    set_piece: bool = False


@frozen(kw_only=True)
class Length:
    summary: Paragraph = ""
    start: Id
    confidence: Annotated[int, within(1, 20)]
    battles: Annotated[tuple[Fixture, ...], at_most(30)]


@frozen(kw_only=True)
class Posting:
    """Its hardship is added to those of the postings before it."""

    name: Name
    supply: Change = 0
    """After each battle."""
    confidence: Change = 0
    """At the start, and at most."""
    enemy_cards: Few = 0
    enemy_traits: Few = 0
    """Those that each of his divisions starts with."""


@frozen(kw_only=True)
class Terms:
    """A mission's, in a career."""

    even: Annotated[int, within(25, 400)]
    """The attacker's might for each 100 of the defender's, in an even fight."""
    steepness: Annotated[int, within(1, 300)]
    hardness: Annotated[int, within(10, 1000)] = 100
    """In hundredths: what the enemy's might counts for against a corps, whichever of them attacks."""
    """How fast the chance of winning follows the might, in tenths."""
    set_piece: bool = False


@frozen(kw_only=True)
class Rates:
    might: dict[Id, Few]
    """For a base of each type. The enemy is drawn to a budget of this."""
    missions: dict[Id, Terms]
    habits: dict[Manner, Habits]
    stakes: Few
    """Hundredths by which the enemy is stronger in a harder operation, and weaker in an easier."""
    nearer_home: Few
    """The same, for each point of supply by which his side's arrivals exceed yours."""
    supply: Few
    """At the start."""
    most_confidence: Annotated[int, within(1, 20)]
    victory: Few
    bonus: Few
    defeat: Few
    set_piece: Few
    """The further confidence that is lost with one."""
    giving_up: Few
    """The further confidence that is lost by breaking off or conceding."""
    rest: Effect
    refit: Annotated[int, within(1, 99)]
    """The might that one supply makes good at once."""


@frozen(kw_only=True)
class War:
    lengths: Annotated[dict[Id, Length], at_most(9)]
    sectors: Annotated[dict[Id, Sector], at_most(15)]
    """From the Axis end."""
    commands: Annotated[dict[Id, Command], at_most(12)]
    divisions: Annotated[dict[Id, Raising], at_most(60)]
    generals: Annotated[dict[Id, General], at_most(60)]
    signals: Annotated[dict[Id, Signal], at_most(99)]
    purchases: Annotated[dict[Id, Purchase], at_most(60)]
    rewards: Annotated[dict[Id, Reward], at_most(60)]
    postings: Annotated[dict[Id, Posting], at_most(9)]
    rates: Rates
