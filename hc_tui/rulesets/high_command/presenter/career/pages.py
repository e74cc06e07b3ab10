"""The rule book's page for each trait, staff card and signal, and the career's figures, made from their data."""

from collections.abc import Iterator, Mapping

from hc_tui.engine.measures import in_units
from hc_tui.engine.ruleset import Leaf, Supplement
from hc_tui.engine.serialization import Plain, structured, with_ids
from hc_tui.rulesets.high_command.presenter.career import words
from hc_tui.rulesets.high_command.presenter.trait_words import what_it_does, what_the_card_does
from hc_tui.rulesets.high_command.rules.career import aftermath, divisions, effects, operations
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.scenario import Scenario, StaffCard
from hc_tui.rulesets.high_command.rules.traits import Trait
from hc_tui.rulesets.high_command.rules.units import Kind
from hc_tui.rulesets.high_command.rules.war import EARLIEST, LATEST, Signal, War


def leaves(tables: Plain) -> Iterator[Leaf]:
    return _leaves(_catalogue(tables), structured(tables["career"]["signals"], dict[str, Signal]))


def figures(tables: Plain) -> dict[str, str]:
    return _figures(_catalogue(tables), structured(tables["career"], War))


def supplement(scenario: Scenario) -> Supplement:
    catalogue, war = words.Catalogue(scenario.units, scenario.traits, scenario.staff_cards), scenario.career
    return Supplement(_figures(catalogue, war) if war else {}, tuple(_leaves(catalogue, war.signals if war else {})))


def _leaves(catalogue: words.Catalogue, signals: Mapping[str, Signal]) -> Iterator[Leaf]:
    for trait in (each for each in catalogue.traits.values() if each.id not in catalogue.staff_cards):
        whence = "A division may earn it." if trait.earned else "A signal, a purchase or a doctrine gives it."
        text = f"A trait. {what_it_does(trait)} {whence}\n\n{trait.story}"
        yield Leaf(trait.id, trait.name, in_units(text), Rule.TRAITS)
    for card in catalogue.staff_cards.values():
        text = (
            f"A staff card. {what_the_card_does(card, catalogue.traits)} It costs {card.price} supply.\n\n{card.story}"
        )
        yield Leaf(card.id, card.name, in_units(text), Rule.STAFF_CARDS)
    for key, signal in signals.items():
        yield Leaf(key, signal.name, in_units(_signal(signal, catalogue)), Rule.SIGNALS)


def _figures(catalogue: words.Catalogue, war: War) -> dict[str, str]:
    rates = war.rates
    numbers = ("most_confidence", "victory", "bonus", "defeat", "set_piece", "giving_up", "stakes", "nearer_home")
    postings = (f"- {n}, {each.name}. {words.hardship(each)}" for n, each in enumerate(war.postings.values(), 1))
    arrivals = (f"- {each.name}: {' and '.join(map(str, each.supply.values()))}" for each in war.sectors.values())
    return {f"career_{name}": str(getattr(rates, name)) for name in numbers} | {
        "straggles_in": str(aftermath.STRAGGLES_IN),
        "cadre": str(divisions.CADRE - 1),
        "largest_division": str(divisions.LARGEST),
        "most_supply": str(effects.MOST_SUPPLY),
        "weary": str(operations.WEARY),
        "career_postings": "\n".join(postings),
        "career_arrivals": "\n".join(arrivals),
        "career_rest": words.effect_text(rates.rest, "", catalogue),
        "career_traits": ", ".join(each.name for each in catalogue.traits.values() if each.earned),
        "career_staff_cards": ", ".join(each.name for each in catalogue.staff_cards.values()),
        "career_signals": ", ".join(each.name for each in war.signals.values()),
    }


def _catalogue(tables: Plain) -> words.Catalogue:
    return words.Catalogue(
        structured(with_ids(tables["units"]), dict[str, Kind]),
        structured(with_ids(tables["traits"]), dict[str, Trait]),
        structured(with_ids(tables["staff_cards"]), dict[str, StaffCard]),
    )


def _signal(signal: Signal, catalogue: words.Catalogue) -> str:
    whose = f" for the {signal.side.noun}" if signal.side else ""
    since = f", from {words.date(signal.first)}" if signal.first != EARLIEST else ""
    since += f", until {words.date(signal.last)}" if signal.last != LATEST else ""
    answers = (
        f"- {answer.label}. {' '.join(each.text for each in words.answer_rows(answer, 'the division', catalogue))}"
        for answer in signal.answers.values()
    )
    return "\n".join((f"A signal{whose}{since}. {words.about(signal.text, 'one division')}", *answers))
