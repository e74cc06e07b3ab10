"""Faults in what a career is made from."""

from collections.abc import Iterator

from hc_tui.engine.validation import Fault, Place
from hc_tui.rulesets.high_command.rules.career import divisions, effects, enemy, operations, quartermaster, stops
from hc_tui.rulesets.high_command.rules.drawing import table_of
from hc_tui.rulesets.high_command.rules.plan import Manner
from hc_tui.rulesets.high_command.rules.scenario import Scenario
from hc_tui.rulesets.high_command.rules.staging import mirrored
from hc_tui.rulesets.high_command.rules.war import Effect, War
from hc_tui.rulesets.high_command.validation.staging import room_in
from hc_tui.rulesets.high_command.validation.traits import strays
from hc_tui.sides import Side

_BOTH_ARMIES = (operations.USUAL_DIVISIONS + enemy.MOST_IN_BATTLE) * divisions.LARGEST


def war_faults(scenario: Scenario) -> Iterator[Fault]:
    if (scenario.kind == "career") != bool(scenario.career):
        yield Fault(("kind",), 'A career has both kind = "career" and a [career] table. Give both, or neither.')
    if not (war := scenario.career):
        return
    if quartermaster.REFIT in scenario.staff_cards:
        yield Fault(("staff_cards", quartermaster.REFIT), "This word buys a refit in a career. Choose another id.")
    if scenario.theatres:
        yield Fault(("theatres",), "A career has its own divisions, and no [[theatres]]. Take these out.")
    # Each relies on those before it.
    for check in (_names, _effects, _amounts, _calendar, _ground):
        if faults := list(check(war, scenario)):
            yield from (fault._replace(place=("career", *fault.place)) for fault in faults)
            return


def _names(war: War, scenario: Scenario) -> Iterator[Fault]:
    rates = war.rates
    for key, length in war.lengths.items():
        yield from strays(("lengths", key, "start"), "sector", [length.start], war.sectors)
    for key, sector in war.sectors.items():
        yield from strays(("sectors", key, "places"), "place", sector.places, scenario.places)
    for key, command in war.commands.items():
        own = [each for each, raising in war.divisions.items() if raising.side is command.side]
        yield from strays(("commands", key, "divisions"), f"{command.side.adjective} division", command.divisions, own)
        yield from strays(("commands", key, "trait"), "trait", [command.trait], scenario.traits)
    yield from strays(("rates", "might"), "unit type", rates.might, scenario.units)
    for key, raising in war.divisions.items():
        yield from strays(("divisions", key, "bases"), "unit type with a might", raising.bases, rates.might)
    yield from strays(("rates", "missions"), "mission", rates.missions, scenario.missions)
    for manner, habits in rates.habits.items():
        yield from strays(("rates", "habits", manner, "missions"), "mission", habits.missions, rates.missions)
        yield from strays(
            ("rates", "habits", manner, "staff_cards"), "staff card", habits.staff_cards, scenario.staff_cards
        )
    for key in sorted(war.purchases.keys() & {quartermaster.REFIT, *scenario.staff_cards}):
        yield Fault(("purchases", key), f"'{key}' buys something else already. Choose another id.")


def _effects(war: War, scenario: Scenario) -> Iterator[Fault]:
    troops = [key for key in war.rates.might if not (scenario.units[key].is_hq or scenario.units[key].is_supply)]
    for place, effect in _every_effect(war):
        kinds = (*effect.attaches, *effect.upgrades, *effect.upgrades.values())
        yield from strays(place, "type of troops with a might", kinds, troops)
        yield from strays(place, "trait", (effect.trait, effect.enemy_trait), scenario.traits)
        yield from strays(place, "staff card", [effect.staff_card], scenario.staff_cards)
        if effect.away and place[0] != "signals":
            yield Fault((*place, "away"), "Only a signal can take a division away.")
        if place[0] in ("commands", "rates") and effects.concerns_a_division(effect):
            yield Fault(place, "This is for the whole corps, so it can do nothing to one division.")
        if place[0] == "purchases" and (effect.promotes or effect.joins or effect.enemy):
            yield Fault(place, "It is too late before a battle for 'promotes', 'joins' or 'enemy'.")


def _every_effect(war: War) -> Iterator[tuple[Place, Effect]]:
    yield ("rates", "rest"), war.rates.rest
    yield from ((("purchases", key, "effect"), each.effect) for key, each in war.purchases.items())
    yield from ((("rewards", key, "effect"), each.effect) for key, each in war.rewards.items())
    for key, command in war.commands.items():
        yield from ((("commands", key, name), getattr(command, name)) for name in ("each_battle", "each_victory"))
    for key, signal in war.signals.items():
        for word, answer in signal.answers.items():
            place = ("signals", key, "answers", word)
            yield from (((*place, name), getattr(answer, name)) for name in ("effect", "passed", "failed"))


def _amounts(war: War, scenario: Scenario) -> Iterator[Fault]:
    rates, usual = war.rates, operations.USUAL_DIVISIONS
    set_pieces = [key for key, terms in rates.missions.items() if terms.set_piece]
    attacks = [key for key in set_pieces if operations.divisions_for(scenario.missions[key].attacker) == usual]
    needs: list[tuple[Place, object, str]] = [
        (
            ("lengths",),
            war.lengths and all(each.battles for each in war.lengths.values()),
            "Give a length some battles.",
        ),
        (("postings",), war.postings, "There must be a first posting."),
        (("commands",), {each.side for each in war.commands.values()} == {*Side}, "Each side needs a command."),
        (
            ("rates", "missions"),
            len(rates.missions) >= operations.CHOICES,
            "There must be three missions to choose from.",
        ),
        (("rates", "missions"), attacks[1:], "Two missions with a large attack must have set_piece = true."),
        (
            ("rates", "habits"),
            all(m in rates.habits and rates.habits[m].missions for m in Manner),
            "Give every manner a mission.",
        ),
    ]
    for key, sector in war.sectors.items():
        places = {*sector.places}
        needs.append((("sectors", key, "places"), stops.REST not in places, "No place here may have the id 'rest'."))
        needs.append(
            (
                ("sectors", key, "places"),
                len(places) == len(sector.places) >= operations.CHOICES,
                "Name three places or more, once each.",
            )
        )
        needs.append((("sectors", key, "supply"), sector.supply.keys() == {*Side}, "Give a figure for each side."))
    for key, command in war.commands.items():
        size = len({*command.divisions})
        is_sound = effects.FEWEST_PRESENT <= size == len(command.divisions) <= divisions.MOST_DIVISIONS
        needs.append((("commands", key, "divisions"), is_sound, "Name three to five divisions, once each."))
    for key, raising in war.divisions.items():
        hqs = sum(count for kind, count in raising.bases.items() if scenario.units[kind].is_hq)
        is_sound = hqs == 1 and divisions.CADRE <= sum(raising.bases.values()) <= divisions.LARGEST
        is_sound &= not any(scenario.units[kind].is_supply for kind in raising.bases)
        needs.append((("divisions", key, "bases"), is_sound, "A division is one HQ and 3 to 14 bases of troops."))
        needs.append((("divisions", key, "side"), raising.side, "Say which side it is on."))
    needs += [(("signals", key, "answers"), each.answers, "Give it an answer.") for key, each in war.signals.items()]
    return (Fault(place, text) for place, holds, text in needs if not holds)


def _calendar(war: War, _scenario: Scenario) -> Iterator[Fault]:
    for month in dict.fromkeys(fixture.month for length in war.lengths.values() for fixture in length.battles):
        for side in Side:
            if not any(general.suits(side, month) for general in war.generals.values()):
                yield Fault(("generals",), f"No {side.adjective} general serves in {month}.")
            if not any(raising.suits(side, month) for raising in war.divisions.values()):
                yield Fault(("divisions",), f"No {side.adjective} division serves in {month}.")


def _ground(war: War, scenario: Scenario) -> Iterator[Fault]:
    """Any mission may come up at any place, and it would be too late then to refuse it."""
    grounds = [ground for key in war.rates.missions if (ground := scenario.missions[key].ground)]
    for key, sector in war.sectors.items():
        place = ("sectors", key, "places")
        for field in (scenario.places[each] for each in sector.places):
            table = table_of(field.map, 0)
            if not (field.north and field.east):
                yield Fault(place, f"{field.name} is not on the theatre map. Give it 'north' and 'east'.")
            if room_in(table.area, table) < _BOTH_ARMIES:
                yield Fault(place, f"{field.name} has no room for the {_BOTH_ARMIES} bases that may fight there.")
            for ground in () if any(each.key for each in field.landmarks) else grounds:
                if not (room_in(ground.area, table) and room_in(mirrored(ground.area, table), table)):
                    yield Fault(place, f"No base can stand on {ground.name} at {field.name}. Give it a key landmark.")
