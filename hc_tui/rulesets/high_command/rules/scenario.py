"""The shape of a High Command scenario file."""

from collections.abc import Hashable
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any

from attrs import field, frozen

from hc_tui.engine.lessons import TaughtScenario
from hc_tui.engine.serialization import at_most, within
from hc_tui.engine.text import Id, Name, Paragraph, Prose, folded
from hc_tui.rulesets.high_command.rules.missions import Mission
from hc_tui.rulesets.high_command.rules.places import Battlefield
from hc_tui.rulesets.high_command.rules.plan import MOST_FORMATIONS, Card, Cards, Few, Plan
from hc_tui.rulesets.high_command.rules.traits import Trait
from hc_tui.rulesets.high_command.rules.units import Kind, Nation, Organization
from hc_tui.rulesets.high_command.rules.war import War
from hc_tui.sides import Side


@frozen(kw_only=True)
class Deck:
    hand: Annotated[int, within(1, MOST_FORMATIONS)] = 4
    cards: Cards
    blank: Paragraph = ""
    """Why the blank card brings nothing. A deck without this has no blank."""
    commanders: Annotated[tuple[Name, ...], at_most(99)] = ()


@frozen(kw_only=True)
class Theatre:
    """One campaign's decks and its track, which runs from the Axis last stand to the Allied one."""

    name: Name
    date: str = ""
    briefing: Prose = ""
    track: Annotated[tuple[Name, ...], at_most(15)]
    start: Name
    attacker: Side
    hard_side: Side | None = None
    """The side that seldom wins a battle dealt from these decks."""
    axis: Deck
    allies: Deck

    def deck(self, side: Side) -> Deck:
        return self.axis if side is Side.AXIS else self.allies


class Upon(StrEnum):
    """What a staff card is played on."""

    ARMY = "army"
    OWN = "own"
    ENEMY = "enemy"


@frozen(kw_only=True)
class StaffCard:
    id: Id
    name: Name
    story: Paragraph = ""
    price: Few = 3
    worth: Few = 10
    """The staff's estimate of what it adds to an army, on the scale on which a Motorised base is 10."""
    upon: Upon = Upon.ARMY
    trait: Id = ""
    """It is lent until the side's next half-turn."""
    shells: Few = 0
    """How many bases are fired on."""
    rallies: Few = 0
    """How many come back from the box."""
    aircraft: Few = 0
    grounds: Few = 0
    """How many aircraft the enemy loses."""
    digs: bool = False
    scatters: bool = False
    """The HQ is Dispersed."""


@frozen(kw_only=True)
class Switch:
    """An option of the scenario's own, off unless chosen."""

    label: Name
    help: Paragraph = ""


@frozen(kw_only=True, eq=False)
class Scenario(TaughtScenario):
    units: Annotated[dict[Id, Kind], at_most(200)]
    organization: Annotated[dict[Id, Organization], at_most(200)]
    traits: Annotated[dict[Id, Trait], at_most(200)] = field(factory=dict)
    staff_cards: Annotated[dict[Id, StaffCard], at_most(99)] = field(factory=dict)
    battle: Plan
    career: War | None = None
    theatres: Annotated[tuple[Theatre, ...], at_most(30)] = ()
    """A campaign fights them in order; a battle is dealt from the one that the `deck` option names."""
    places: Annotated[dict[Id, Battlefield], at_most(60)] = field(factory=dict)
    missions: Annotated[dict[Id, Mission], at_most(20)] = field(factory=dict)
    options: dict[str, Any] = field(factory=dict)
    """Defaults that differ from the usual ones."""
    switches: Annotated[dict[Id, Switch], at_most(30)] = field(factory=dict)

    @cached_property
    def plans(self) -> dict[Hashable, Plan]:
        """Those that have been staged. A cache outside would confuse two files, since only their headings compare."""
        return {}

    def place_named(self, name: str) -> str:
        """The id of the place on a track, or nothing if it has no ground of its own."""
        return next((key for key, place in self.places.items() if folded(place.name) == folded(name)), "")

    def strength(self, card: Card) -> dict[str, int]:
        """How many bases of each kind a card brings, in the order of the UNITS table."""
        printed = self.organization[card.row].bases if card.row in self.organization else {}
        bases = printed | card.bases
        return {kind: bases[kind] for kind in self.units if bases.get(kind)}

    def roll_call(self, card: Card) -> list[tuple[Kind, bool]]:
        """The kind of each of its bases, and whether that one starts Dispersed."""
        strength = self.strength(card)
        return [(self.units[key], n < card.dispersed.get(key, 0)) for key in strength for n in range(strength[key])]

    def nation(self, card: Card, side: Side) -> Nation:
        if card.nation:
            return card.nation
        if card.row in self.organization:
            return self.organization[card.row].nation
        return Nation.GERMAN if side is Side.AXIS else Nation.BRITISH
