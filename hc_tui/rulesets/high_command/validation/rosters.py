"""Faults in a scenario's tables, formations, campaigns and options."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from hc_tui.engine.errors import BadInput, unknown
from hc_tui.engine.options import settle
from hc_tui.engine.text import folded
from hc_tui.engine.validation import Fault, Place
from hc_tui.rulesets.high_command.rules import house_rules
from hc_tui.rulesets.high_command.rules.campaign import starting_front
from hc_tui.rulesets.high_command.rules.forces import SUPPLY_BASE
from hc_tui.rulesets.high_command.rules.plan import Card
from hc_tui.rulesets.high_command.rules.scenario import Deck, Scenario
from hc_tui.sides import Side

_RESERVED = ("axis", "allies", "all", "enemy")
"""Orders use these words for whole armies."""


def cards_of(side: Side, scenario: Scenario) -> Iterator[tuple[Place, Card]]:
    """The side's fixed formations, and then the cards of each of its decks."""
    for number, card in enumerate(scenario.battle.army(side).formations):
        yield ("battle", side, "formations", number), card
    for theatre_number, theatre in enumerate(scenario.theatres):
        for number, card in enumerate(theatre.deck(side).cards):
            yield ("theatres", theatre_number, side, "cards", number), card


def without_displaced_cards(scenario: Scenario) -> Scenario:
    """A fixed formation takes the place of any card with its id, so a deck that is borrowed may gain cards."""
    fixed = {card.id for side in Side for card in scenario.battle.army(side).formations}

    def thinned(deck: Deck) -> Deck:
        return evolve(deck, cards=tuple(card for card in deck.cards if card.id not in fixed))

    theatres = (evolve(each, axis=thinned(each.axis), allies=thinned(each.allies)) for each in scenario.theatres)
    return evolve(scenario, theatres=tuple(theatres)) if fixed else scenario


def table_faults(scenario: Scenario) -> Iterator[Fault]:
    if not (SUPPLY_BASE in scenario.units and scenario.units[SUPPLY_BASE].is_supply):
        yield Fault(("units", SUPPLY_BASE), "The arm of a Supply Base must be 'supply'.")
    for key, kind in scenario.units.items():
        if kind.id != key:
            yield Fault(("units", key, "id"), "A unit type's id is the name of its table. Take this line out.")
        if kind.exchange:
            yield from _swap_faults(("units", key, "exchange"), (key, kind.exchange), scenario)
    for key, row in scenario.organization.items():
        yield from _unknown_kinds(("organization", key, "bases"), row.bases, scenario)


def card_faults(scenario: Scenario) -> Iterator[Fault]:
    """What is wrong with each formation, taken alone."""
    for place, card in (each for side in Side for each in cards_of(side, scenario)):
        if card.id in _RESERVED:
            yield Fault((*place, "id"), f"'{card.id}' means a whole army. Choose another id.")
        if card.row and card.row not in scenario.organization:
            yield Fault((*place, "row"), unknown("organization row", card.row, scenario.organization))
        elif not card.row and not any(card.bases.values()):
            yield Fault((*place, "bases"), f"{card.name} needs a 'row', or some 'bases'.")
        elif not scenario.strength(card) and card.bases.keys() <= scenario.units.keys():
            yield Fault((*place, "bases"), f"{card.name} has no bases left. Give it at least one.")
        yield from _unknown_kinds((*place, "bases"), card.bases, scenario)
        yield from _unknown_kinds((*place, "names"), card.names, scenario)
        if card.row in scenario.organization or not card.row:
            for kind in sorted(card.names.keys() & scenario.units.keys() - scenario.strength(card).keys()):
                yield Fault((*place, "names", kind), f"{card.name} has no {kind} to name. Add some, or take this out.")
        for switch, swaps in card.swaps.items():
            if switch not in scenario.switches:
                yield Fault((*place, "swaps", switch), unknown("switch", switch, scenario.switches))
            for swap in swaps.items():
                yield from _swap_faults((*place, "swaps", switch, swap[0]), swap, scenario)


def command_faults(scenario: Scenario) -> Iterator[Fault]:
    """What is wrong with the formations as armies: their ids, their HQs, and who sets them up."""
    taken: set[tuple[Place, str]] = set()
    for place, card in (each for side in Side for each in cards_of(side, scenario)):
        if (key := (place[:2] if place[0] == "theatres" else (), card.id)) in taken:
            yield Fault((*place, "id"), f"Another formation has the id '{card.id}'. Give each its own.")
        taken.add(key)
    for side in Side:
        army = scenario.battle.army(side)
        if not (army.formations or scenario.theatres or scenario.career):
            yield Fault(("battle", side), f"The {side.noun} have no troops. Add [[battle.{side}.formations]].")
        steps = [step for step in scenario.battle.set_up if step.side is side]
        if (army.mines or army.mine_blocks) and not any(step.places == "mines" for step in steps):
            yield Fault(("battle", "set_up"), f"No step of the set-up lays the {side.adjective} mines. Add one.")
        hosts = [host.id for host in army.formations if _hqs(host, scenario) or not is_legible(host, scenario)]
        for place, card in cards_of(side, scenario):
            yield from _make_up_faults(place, card, hosts, scenario)
            nation = scenario.nation(card, side)
            has_step = any(step.places == "troops" and step.nation in (None, nation) for step in steps)
            if not (card.places or card.arrives or has_step):
                text = f"No step of the set-up places the {nation.title()} troops of the {side.noun}. Add one."
                yield Fault(("battle", "set_up"), text)


def theatre_faults(scenario: Scenario) -> Iterator[Fault]:
    if scenario.kind == "campaign" and not scenario.theatres:
        yield Fault(("kind",), "A campaign needs at least one of [[theatres]].")
    for number, theatre in enumerate(without_displaced_cards(scenario).theatres):
        if folded(theatre.start) not in map(folded, theatre.track):
            yield Fault(("theatres", number, "start"), unknown("place on the track", theatre.start, theatre.track))
        elif starting_front(theatre) in (0, len(theatre.track) - 1):
            yield Fault(("theatres", number, "start"), f"{theatre.name} must start between the two last stands.")
        for side in Side:
            if not theatre.deck(side).cards and not scenario.battle.army(side).formations:
                yield Fault(("theatres", number, side, "cards"), f"The {side.adjective} deck has no cards. Add one.")


def option_faults(scenario: Scenario) -> Iterator[Fault]:
    keys = [option.key for option in house_rules.offered(scenario)]
    for key in (key for key in scenario.switches if keys.count(key) > 1):
        yield Fault(("switches", key), f"There is an option called '{key}' already. Choose another name.")
    for key, value in scenario.options.items():
        try:
            settle(house_rules.offered(scenario), {key: str(value)})
        except BadInput as error:
            yield Fault(("options", key), str(error))


def is_legible(card: Card, scenario: Scenario) -> bool:
    """Whether its row and its unit types are known. If not, nothing can be concluded from what it seems to lack."""
    return card.bases.keys() <= scenario.units.keys() and (not card.row or card.row in scenario.organization)


def _make_up_faults(place: Place, card: Card, hosts: list[str], scenario: Scenario) -> Iterator[Fault]:
    if (hqs := _hqs(card, scenario)) > 1:
        yield Fault((*place, "bases"), f"{card.name} has more than one HQ: make it two formations.")
    if any(scenario.units[kind].is_supply for kind in scenario.strength(card)):
        yield Fault((*place, "bases"), f"{card.name} cannot include a Supply Base: place those with 'supply'.")
    if card.places and (card.arrives or place[0] == "theatres"):
        yield Fault((*place, "places"), "Only a fixed formation that is there from the start can have 'places'.")
    if card.dispersed and is_legible(card, scenario):
        yield from _dispersal_faults((*place, "dispersed"), card, scenario)
    if card.entry and not card.arrives:
        yield Fault((*place, "entry"), "Only a reinforcement has an entry. Add 'arrives', with its turn.")
    if card.attached_to and hqs:
        yield Fault((*place, "attached_to"), f"{card.name} has an HQ of its own, so it cannot be attached.")
    elif card.attached_to and card.attached_to not in hosts:
        yield Fault((*place, "attached_to"), unknown("friendly formation with an HQ", card.attached_to, hosts))
    elif card.arrives and not (hqs or card.attached_to) and is_legible(card, scenario):
        yield Fault((*place, "attached_to"), "A reinforcement needs an HQ of its own, or 'attached_to'. Add one.")


def _dispersal_faults(place: Place, card: Card, scenario: Scenario) -> Iterator[Fault]:
    strength = scenario.strength(card)
    if scenario.battle.set_up or not (card.places and _hqs(card, scenario)):
        yield Fault(place, "Bases can start Dispersed only with an HQ and 'places', in a battle with set_up = [].")
    for kind, count in card.dispersed.items():
        if count > strength.get(kind, 0):
            yield Fault((*place, kind), f"{card.name} has only {strength.get(kind, 0)} of those.")
    if not any(n > card.dispersed.get(kind, 0) for kind, n in strength.items() if not scenario.units[kind].is_hq):
        yield Fault(place, f"Leave {card.name} at least one base on the table besides its HQ.")


def _hqs(card: Card, scenario: Scenario) -> int:
    return sum(count for kind, count in scenario.strength(card).items() if scenario.units[kind].is_hq)


def _unknown_kinds(place: Place, kinds: Iterable[str], scenario: Scenario) -> Iterator[Fault]:
    for kind in kinds:
        if kind not in scenario.units:
            text = unknown("unit type", kind, scenario.units)
            yield Fault((*place, kind), text if text.endswith("?") else f"{text} 'hc-tui rules units' lists them.")


def _swap_faults(place: Place, kinds: Iterable[str], scenario: Scenario) -> Iterator[Fault]:
    for kind in kinds:
        if kind not in scenario.units:
            yield Fault(place, unknown("unit type", kind, scenario.units))
        elif scenario.units[kind].is_hq or scenario.units[kind].is_supply:
            yield Fault(place, "An HQ or a Supply Base cannot be swapped. Name another unit type.")
