"""Typing a scenario's data, and finding the faults that would stop it being played."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from hc_tui.engine.errors import BadInput, unknown
from hc_tui.engine.plain import Plain, structured
from hc_tui.engine.sides import Side
from hc_tui.geometry.grid import Area, Cell
from hc_tui.rulesets.high_command.forces import MARKS
from hc_tui.rulesets.high_command.house_rules import DEEPEST, HouseRules, options
from hc_tui.rulesets.high_command.scenario import Breakout, Card, Objectives, Points, Scenario
from hc_tui.rulesets.high_command.table import BASE_WIDTH, Table, Terrain, footprint, wholly_in
from hc_tui.rulesets.high_command.terrain import deepened, drawn
from hc_tui.rulesets.high_command.units import Kind

_ID = re.compile(r"[a-z0-9][a-z0-9_-]*")
"""Orders and options are read in lower case and split at spaces, so no other id could be typed."""
_LARGEST = 99


def read_kinds(tables: Plain) -> dict[str, Kind]:
    return structured(_with_ids(tables["units"]), dict[str, Kind])


def read_scenario(data: Plain) -> Scenario:
    scenario = structured(data | {"units": _with_ids(data["units"])}, Scenario)
    # Each round of checks relies on the names that the one before has looked up.
    for checks in ((_map_faults, _table_faults, _name_faults, _theatre_faults), (_army_faults, _aim_faults)):
        if faults := dict.fromkeys(fault for check in checks for fault in check(scenario)):
            raise BadInput(" ".join(faults))
    options(scenario)
    return scenario


def _with_ids(rows: object) -> object:
    if not isinstance(rows, dict):
        return rows
    return {key: row | {"id": key} if isinstance(row, dict) else row for key, row in rows.items()}


def _map_faults(scenario: Scenario) -> Iterator[str]:
    table = drawn(scenario.battle)
    if len({len(row) for row in table.rows}) != 1:
        yield "Every row of the map must be the same length."
        return
    for char in sorted(set("".join(table.rows)) - set(Terrain)):
        yield f"The map has a {char!r}, which is none of {' '.join(Terrain)}"
    deepest = deepened(scenario.battle, HouseRules(table_depth=DEEPEST))
    for side in Side:
        army = scenario.battle.army(side)
        zones_fit = all(_on_map(area, table) for area in (army.zone, army.defences, *army.minefields) if area)
        dumps = [*((table, at) for at in army.supply), *((deepest, at) for at in army.deep_supply)]
        if not zones_fit or not all(wholly_in(ground.area, at) for ground, at in dumps):
            yield f"A zone or Supply Base of the {side.noun} is off the map."


def _table_faults(scenario: Scenario) -> Iterator[str]:
    for kind in scenario.units.values():
        figures = {"spot": kind.spot, "range": kind.range, "move": kind.move, "points": kind.points}
        for name, figure in figures.items():
            yield from _out_of_range(f"The {name} of {kind.id}", figure, 0, _LARGEST)
        yield from _out_of_range(f"The save of {kind.id}", kind.save, 1, 6)
        if not re.fullmatch("[A-Za-z]", kind.letter):
            yield f"The letter of {kind.id} must be one of A to Z."
        yield from _unknown_kinds([kind.exchange] if kind.exchange else [], scenario)
    for row in scenario.organization.values():
        yield from _unknown_kinds(row.bases, scenario)


def _name_faults(scenario: Scenario) -> Iterator[str]:
    fixed = [card for side in Side for card in scenario.battle.army(side).formations]
    packs = [[card for side in Side for card in theatre.deck(side).cards] for theatre in scenario.theatres]
    for cards in packs or [[]]:
        for card_id, count in Counter(card.id for card in fixed + cards).items():
            if count > 1:
                yield f"{count} formations have the id '{card_id}'."
    cards = [card for side in Side for card in _cards(side, scenario)]
    for name in (*(card.id for card in cards), *scenario.switches):
        if not _ID.fullmatch(name):
            yield f"The id {name!r} must be one word of lower-case letters, digits and hyphens."
    for card in cards:
        if card.row and card.row not in scenario.organization:
            yield unknown("organization row", card.row, scenario.organization)
        yield from _unknown_kinds([*card.bases, *card.names], scenario)
        for switch, swaps in card.swaps.items():
            if switch not in scenario.switches:
                yield unknown("switch", switch, scenario.switches)
            yield from _unknown_kinds([*swaps, *swaps.values()], scenario)


def _theatre_faults(scenario: Scenario) -> Iterator[str]:
    if scenario.kind == "campaign" and not scenario.theatres:
        yield "A campaign needs at least one of [[theatres]]."
    for theatre in scenario.theatres:
        if theatre.start not in theatre.track:
            yield unknown("place on the track", theatre.start, theatre.track)
        elif theatre.start in (theatre.track[0], theatre.track[-1]):
            yield f"{theatre.name} must start between the two last stands."
        for side in Side:
            deck = theatre.deck(side)
            yield from _out_of_range(f"The {side.adjective} hand", deck.hand, 1, _LARGEST)
            if not deck.cards and not scenario.battle.army(side).formations:
                yield f"The {side.adjective} deck of {theatre.name} has no cards."


def _army_faults(scenario: Scenario) -> Iterator[str]:
    for side in Side:
        army, cards = scenario.battle.army(side), _cards(side, scenario)
        if not cards:
            yield f"The {side.noun} have neither formations nor cards."
        for name in ("aircraft", "mines", "mine_blocks", "trenches"):
            yield from _out_of_range(f"The {side.adjective} {name}", getattr(army, name), 0, _LARGEST)
        if (army.mines or army.mine_blocks or army.trenches) and not army.defences:
            yield f"The {side.adjective} mines and trenches need an area of 'defences'."
        for card in cards:
            yield from _card_faults(card, side, scenario)
        yield from _room_faults(side, scenario)


def _card_faults(card: Card, side: Side, scenario: Scenario) -> Iterator[str]:
    strength = scenario.strength(card)
    if not strength or min(strength.values()) < 0:
        yield f"{card.name} needs a 'row', or some 'bases'."
    if _hqs(card, scenario) > 1:
        yield f"{card.name} has more than one HQ: make it two formations."
    if any(scenario.units[kind].is_supply for kind in strength):
        yield f"{card.name} cannot include a Supply Base: place those with 'supply'."
    if card.attached_to:
        hosts = [host.id for host in scenario.battle.army(side).formations if _hqs(host, scenario)]
        if _hqs(card, scenario):
            yield f"{card.name} has an HQ of its own, so it cannot be attached."
        elif card.attached_to not in hosts:
            yield unknown("friendly formation with an HQ called", card.attached_to, hosts)
    steps = (step for step in scenario.battle.set_up if step.side is side and step.places == "troops")
    nation = scenario.nation(card, side)
    if card.places:
        yield from _place_faults(card, sum(strength.values()), scenario)
    elif not any(step.nation in (None, nation) for step in steps):
        yield f"No step of the set-up places the {nation.title()} troops of the {side.noun}."


def _place_faults(card: Card, bases: int, scenario: Scenario) -> Iterator[str]:
    if len(card.places) != bases:
        yield f"{card.name} has {bases} bases, but {len(card.places)} places."
    armies = [scenario.battle.army(side) for side in Side]
    taken = [at for army in armies for at in (*army.supply, *(at for each in army.formations for at in each.places))]
    covered = Counter(cell for at in taken for cell in footprint(at))
    for at in card.places:
        if at not in drawn(scenario.battle).standing_room:
            yield f"A base of {card.name} cannot stand at {at}."
        elif any(covered[cell] > 1 for cell in footprint(at)):
            yield f"A base of {card.name} overlaps another at {at}."


def _room_faults(side: Side, scenario: Scenario) -> Iterator[str]:
    """Whether the largest army that the side could be dealt can be set up."""

    def size(card: Card) -> int:
        return sum(scenario.strength(card).values())

    army = scenario.battle.army(side)
    decks = [theatre.deck(side) for theatre in scenario.theatres]
    long_hands = [sorted(deck.cards, key=size, reverse=True)[: deck.hand + 1] for deck in decks]
    room = _room(army.zone, drawn(scenario.battle)) - sum(map(army.zone.holds, army.supply))
    for hand in long_hands or [[]]:
        cards = [*army.formations, *hand]
        if len(cards) > len(MARKS):
            yield f"The {side.noun} can field at most {len(MARKS)} formations."
        if (bases := sum(map(size, cards))) > room:
            yield f"The {side.adjective} zone has room for {room} bases, not {bases}."
            return


def _aim_faults(scenario: Scenario) -> Iterator[str]:
    plan = scenario.battle
    if min(plan.turns, plan.dusk) < 0:
        yield "Neither 'turns' nor 'dusk' can be negative."
    match plan.victory:
        case Points(victory=victory, decisive=decisive) if not 0 < victory <= decisive:
            yield "A victory needs a lead of at least 1, and a decisive one no less."
        case Breakout(bases=bases) if bases < 1:
            yield "A breakout needs at least one base to leave."
        case Objectives(areas=areas) if not areas or not all(_on_map(area, drawn(plan)) for area in areas.values()):
            yield "There must be at least one objective, and all must be on the map."


def _cards(side: Side, scenario: Scenario) -> list[Card]:
    dealt = (card for theatre in scenario.theatres for card in theatre.deck(side).cards)
    return [*scenario.battle.army(side).formations, *dealt]


def _hqs(card: Card, scenario: Scenario) -> int:
    return sum(count for kind, count in scenario.strength(card).items() if scenario.units[kind].is_hq)


def _room(zone: Area, table: Table) -> int:
    """How many bases stand in a zone, in ranks from its west side."""
    places = (at for at in zone.cells() if (at.x - zone.left) % BASE_WIDTH == 0 and wholly_in(zone, at))
    return len(table.standing_room.intersection(places))


def _on_map(area: Area, table: Table) -> bool:
    return table.area.holds(Cell(area.right, area.bottom))


def _unknown_kinds(kinds: Iterable[str], scenario: Scenario) -> Iterator[str]:
    return (unknown("unit type", kind, scenario.units) for kind in kinds if kind not in scenario.units)


def _out_of_range(what: str, number: int, least: int, most: int) -> Iterator[str]:
    if not least <= number <= most:
        yield f"{what} must be from {least} to {most}, not {number}."
