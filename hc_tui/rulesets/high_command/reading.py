"""Typing a scenario's data, and finding the faults that would stop it being played."""

from collections import Counter
from collections.abc import Iterator

from hc_tui.engine.errors import BadInput, unknown
from hc_tui.engine.plain import Plain, converter
from hc_tui.engine.sides import Side
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.high_command.house_rules import options
from hc_tui.rulesets.high_command.scenario import Card, Scenario
from hc_tui.rulesets.high_command.table import Terrain
from hc_tui.rulesets.high_command.terrain import drawn
from hc_tui.rulesets.high_command.units import Kind

_CONVERTER = converter()


def read_kinds(tables: Plain) -> dict[str, Kind]:
    return _CONVERTER.structure(_with_ids(tables["units"]), dict[str, Kind])


def read_scenario(data: Plain) -> Scenario:
    scenario = _CONVERTER.structure(data | {"units": _with_ids(data["units"])}, Scenario)
    if faults := [*_map_faults(scenario), *_force_faults(scenario), *_theatre_faults(scenario)]:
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
    for side in Side:
        army = scenario.battle.army(side)
        corners = [Cell(area.right, area.bottom) for area in (army.zone, army.defences) if area]
        if not all(map(table.area.holds, [*corners, *(at.shifted(1) for at in army.supply)])):
            yield f"A zone or Supply Base of the {side.noun} is off the map."


def _force_faults(scenario: Scenario) -> Iterator[str]:
    fixed = [card for side in Side for card in scenario.battle.army(side).formations]
    packs = [[card for side in Side for card in theatre.deck(side).cards] for theatre in scenario.theatres]
    for cards in packs or [[]]:
        for card_id, count in Counter(card.id for card in fixed + cards).items():
            if count > 1:
                yield f"{count} formations have the id '{card_id}'."
    for card in fixed + [card for cards in packs for card in cards]:
        yield from _card_faults(card, scenario)
    for side in Side:
        own = [card.id for card in scenario.battle.army(side).formations]
        for card in scenario.battle.army(side).formations:
            if card.attached_to and card.attached_to not in own:
                yield unknown("formation", card.attached_to, own)
        if not own and not scenario.theatres:
            yield f"The {side.noun} have neither formations nor cards."
        if not any(step.side is side and step.places == "troops" for step in scenario.battle.set_up):
            yield f"No step of the set-up places the {side.adjective} troops."


def _card_faults(card: Card, scenario: Scenario) -> Iterator[str]:
    if card.row and card.row not in scenario.organization:
        yield unknown("organization row", card.row, scenario.organization)
    swapped = [kind for swaps in card.swaps.values() for kind in swaps.values()]
    for kind in (*card.bases, *card.names, *swapped):
        if kind not in scenario.units:
            yield unknown("unit type", kind, scenario.units)


def _theatre_faults(scenario: Scenario) -> Iterator[str]:
    if scenario.kind == "campaign" and not scenario.theatres:
        yield "A campaign needs at least one of [[theatres]]."
    for theatre in scenario.theatres:
        if theatre.start not in theatre.track:
            yield unknown("place on the track", theatre.start, theatre.track)
