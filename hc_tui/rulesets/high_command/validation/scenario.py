"""Typing a scenario's data, and gathering every fault that would stop it being played."""

from hc_tui.engine.errors import unknown
from hc_tui.engine.serialization import Plain, with_ids
from hc_tui.engine.text import folded
from hc_tui.engine.validation import Fault, Faulty, vetted
from hc_tui.rulesets.high_command.rules import drawing
from hc_tui.rulesets.high_command.rules.scenario import Scenario
from hc_tui.rulesets.high_command.rules.tutor import TUTOR
from hc_tui.rulesets.high_command.validation import aims, ground, rosters, staging, traits, war
from hc_tui.sides import Side

_TABLE = {"battle", "map", "width"}
_ARMIES = {"battle", "axis", "allies", "formations", "theatres", "cards", "units", "organization", "row"}
_CHECKS = (
    (lambda scenario: drawing.faults(scenario.battle.map, scenario.battle.width, ("battle", "map")), _TABLE),
    (rosters.table_faults, {"units"}),
    (rosters.card_faults, _ARMIES - {"row"} | {"switches"}),
    (rosters.command_faults, _ARMIES | {"id", "bases", "arm", "arrives", "set_up", "side", "nation"}),
    (traits.trait_faults, _ARMIES | {"traits", "staff_cards"}),
    (rosters.theatre_faults, {"theatres", "track"}),
    (rosters.option_faults, {"kind", "theatres", "scatter_terrain", "switches"} | _ARMIES),
    (ground.site_faults, _TABLE | {"axis", "allies"}),
    (ground.overlap_faults, _TABLE | {"axis", "allies", "zone", "side"}),
    (ground.room_faults, _TABLE | _ARMIES),
    (TUTOR.faults, set[str]()),
    (aims.ending_faults, {"battle", "victory", "turns", "dusk", "axis", "allies", "edge"}),
    (aims.reach_faults, _TABLE | _ARMIES | {"victory", "side", "edge", "area", "arm", "move", "bases"}),
    (staging.place_faults, _TABLE | _ARMIES | {"places", "landmarks", "area", "zone"}),
    (
        staging.mission_faults,
        _TABLE | _ARMIES | {"missions", "attacker", "defender", "ground", "area", "zone", "forces"},
    ),
)


def read_scenario(data: Plain) -> Scenario:
    tables = {key: with_ids(data.get(key, {})) for key in ("units", "traits", "staff_cards")}
    scenario = vetted(_with_its_place(data) | tables, Scenario, _CHECKS)
    # A career names nearly everything else, so it is checked once the rest is sound.
    if faults := list(war.war_faults(scenario)):
        raise Faulty(faults)
    return rosters.without_displaced_cards(scenario)


def without_unused_rows(scenario: Scenario, data: Plain) -> Plain:
    """Only a career can come by a trait or a staff card that no army begins with."""
    if scenario.career:
        return data
    cards = {card for side in Side for card in scenario.battle.army(side).staff_cards}
    formations = (card for side in Side for _, card in rosters.cards_of(side, scenario))
    # A deck's displaced cards are gone from the scenario, but are checked again when the data is next read.
    dealt = (card for theatre in data.get("theatres", ()) for side in Side for card in theatre[side]["cards"])
    named = {trait for each in formations for trait in each.traits}
    named |= {folded(trait) for card in dealt for trait in card.get("traits", ())}
    used = {
        "staff_cards": cards,
        "traits": named | {scenario.staff_cards[card].trait for card in cards},
    }
    return data | {
        table: {key: row for key, row in data.get(table, {}).items() if key in keys} for table, keys in used.items()
    }


def _with_its_place(data: Plain) -> Plain:
    """A battle that names a place has that place's map and landmarks for its own."""
    match data:
        case {"battle": {"place": str(name)} as battle}:
            places = data["places"] if isinstance(data.get("places"), dict) else {}
            if not isinstance(place := places.get(folded(name)), dict):
                borrow = 'To use a shipped one, add places = "all" under [borrow].'
                raise Faulty([Fault(("battle", "place"), f"{unknown('place', name, places)} {borrow}")])
            ground = {key: place[key] for key in ("map", "landmarks") if key in place}
            return data | {"battle": battle | ground | {"width": 0, "scatter_terrain": False}}
    return data
