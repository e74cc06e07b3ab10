"""The options, and which of them a scenario has a use for."""

from collections.abc import Iterator, Mapping

from attrs import evolve, frozen

from hc_tui.engine.options import OFF, ON, SWITCH, TURN_LIMIT, Option, numbers, settle
from hc_tui.rulesets.high_command.rules.missions import BATTLE
from hc_tui.rulesets.high_command.rules.places import OPEN
from hc_tui.rulesets.high_command.rules.scenario import Scenario
from hc_tui.rulesets.high_command.rules.war import War
from hc_tui.sides import Side

STANDARD_DEPTH, DEEPEST = 120, 180
_EXTRA_CARDS = {"quick": -1, "standard": 0, "long": 1}
_NOVICES = {OFF: (), ON: tuple(Side), "axis": (Side.AXIS,), "allies": (Side.ALLIES,)}

HAND = Option("hand", "Hand", "A quick hand has one card fewer, a long one more.", tuple(_EXTRA_CARDS), "standard")
NOVICE = Option("novice", "Novice deal", "A novice chooses two cards of the hand; 'on' is both.", tuple(_NOVICES), OFF)
TABLE_DEPTH = Option(
    "table_depth",
    "Table depth, cm",
    "More open desert in the south; 180 adds a Supply Base.",
    ("120", "150", "180"),
    "120",
)
DUG_IN_FIRE = Option("dug_in_fire", "Dug-in fire", "Troops in trenches get a shot after the enemy moves.", SWITCH, ON)
REMOVE_CAPTURED = Option(
    "remove_captured", "Remove captured", "A trench is removed when the enemy takes it.", SWITCH, OFF
)
WITHDRAWN_RETURN = Option(
    "withdrawn_return", "Withdrawn return", "A base that leaves by its own edge can be replaced.", SWITCH, ON
)
AIR_ON_SUPPLY = Option("air_on_supply", "Air on supply", "Aircraft may bomb Supply Bases, as printed.", SWITCH, OFF)
BATTLE_LIMIT = Option(
    "battle_limit", "Battle limit", "A campaign ends after this many battles; 0 for no limit.", numbers(0, 999), "12"
)
GROUND = Option(
    "ground",
    "Ground",
    "Each place has its real ground, or is an open table with a few features.",
    ("real", OPEN),
    "real",
)
ATTACKER = Option(
    "attacker",
    "Attacker",
    "Who attacks in a mission, or presses in the printed battle; 'deck' is whoever did in that campaign.",
    ("deck", *map(str, Side)),
    "deck",
)
SIDE = Option("side", "Corps", "The side whose career it is.", tuple(map(str, Side)), str(Side.AXIS), is_own_side=True)
LESSONS = Option(
    "lessons", "Lessons", "A line of advice as each new thing comes up.", SWITCH, ON, is_for_beginners=True
)

ALL = tuple(value for value in tuple(globals().values()) if isinstance(value, Option))
KEYS = frozenset({"deck", "place", "mission", "length", "posting", *(option.key for option in ALL)})


@frozen(kw_only=True)
class HouseRules:
    deck: int = 1
    place: str = ""
    mission: str = ""
    attacker: Side | None = None
    real_ground: bool = False
    extra_cards: int = 0
    novices: tuple[Side, ...] = ()
    table_depth: int = STANDARD_DEPTH
    dug_in_fire: bool = True
    remove_captured: bool = False
    withdrawn_return: bool = True
    air_on_supply: bool = False
    turn_limit: int = 0
    battle_limit: int = 0
    switches: tuple[str, ...] = ()


def options(scenario: Scenario) -> tuple[Option, ...]:
    usual = tuple(offered(scenario))
    defaults = settle(usual, {key: str(value) for key, value in scenario.options.items()})
    return tuple(evolve(option, default=defaults[option.key]) for option in usual)


def house_rules(scenario: Scenario, chosen: Mapping[str, str]) -> HouseRules:
    settled = settle(options(scenario), chosen)
    # A switch may have the name of an option that this scenario has no use for.
    value = {key: word for key, word in settled.items() if key not in scenario.switches}
    return HouseRules(
        deck=int(value.get("deck", 1)),
        place="" if value.get("place", OPEN) == OPEN else value["place"],
        mission="" if value.get("mission", BATTLE) == BATTLE else value["mission"],
        attacker=next((side for side in Side if side == value.get(ATTACKER.key)), None),
        real_ground=value.get(GROUND.key) == GROUND.default,
        extra_cards=_EXTRA_CARDS[value.get(HAND.key, HAND.default)],
        novices=_NOVICES[value.get(NOVICE.key, OFF)],
        table_depth=int(value.get(TABLE_DEPTH.key, STANDARD_DEPTH)),
        dug_in_fire=value.get(DUG_IN_FIRE.key) != OFF,
        remove_captured=value.get(REMOVE_CAPTURED.key) == ON,
        withdrawn_return=value.get(WITHDRAWN_RETURN.key) != OFF,
        air_on_supply=value.get(AIR_ON_SUPPLY.key) == ON,
        turn_limit=int(value[TURN_LIMIT.key]),
        battle_limit=int(value.get(BATTLE_LIMIT.key, 0)),
        switches=tuple(key for key in scenario.switches if settled[key] == ON),
    )


def offered(scenario: Scenario) -> Iterator[Option]:
    """With their usual defaults."""
    if scenario.career:
        yield from (SIDE, _length(scenario.career), _posting(scenario.career), LESSONS, TURN_LIMIT)
        return
    armies = [scenario.battle.army(side) for side in Side]
    if scenario.kind == "battle" and len(scenario.theatres) > 1:
        yield _deck(scenario)
    if scenario.places and not scenario.battle.place:
        yield GROUND if scenario.kind == "campaign" else _place(scenario)
    if scenario.kind == "battle" and scenario.missions:
        yield from (_mission(scenario), ATTACKER)
    if scenario.theatres:
        yield from (HAND, NOVICE)
    if scenario.battle.scatter_terrain:
        yield TABLE_DEPTH
    if any(army.trenches or army.all_dug_in for army in armies):
        yield from (DUG_IN_FIRE, REMOVE_CAPTURED)
    yield WITHDRAWN_RETURN
    if any(army.aircraft for army in armies) and any(army.supply for army in armies):
        yield AIR_ON_SUPPLY
    yield TURN_LIMIT
    if scenario.kind == "campaign":
        yield BATTLE_LIMIT
    for key, switch in scenario.switches.items():
        yield Option(key, switch.label, switch.help, SWITCH, OFF)


def _deck(scenario: Scenario) -> Option:
    decks = ", ".join(
        f"{number} {theatre.name}" + (f" (hard for the {theatre.hard_side.noun})" if theatre.hard_side else "")
        for number, theatre in enumerate(scenario.theatres, 1)
    )
    return Option("deck", "Deck", f"Whose cards to use: {decks}.", numbers(1, len(scenario.theatres)), "1")


def _place(scenario: Scenario) -> Option:
    about = "Real ground to fight on, or the open table with a few features placed by the dice."
    notes = (f"{each.name}. {each.problem}." if each.problem else each.name for each in scenario.places.values())
    return Option("place", "Place", about, (OPEN, *scenario.places), OPEN, notes=("", *notes))


def _mission(scenario: Scenario) -> Option:
    about = "What the attacker must do. 'battle' is the printed one, for victory points."
    notes = (each.summary for each in scenario.missions.values())
    return Option("mission", "Mission", about, (BATTLE, *scenario.missions), BATTLE, notes=("", *notes))


def _length(war: War) -> Option:
    notes = tuple(each.summary for each in war.lengths.values())
    return Option(
        "length", "Length", "How many battles there are.", tuple(war.lengths), next(iter(war.lengths), ""), notes=notes
    )


def _posting(war: War) -> Option:
    about = "Each adds a hardship to those before it."
    notes = tuple(each.name for each in war.postings.values())
    return Option("posting", "Posting", about, numbers(1, len(notes)), "1", notes=notes, is_ladder=True)
