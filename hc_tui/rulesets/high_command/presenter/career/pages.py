"""The rule book's page for each trait, staff card and signal, and the career's lists, made from their data."""

from collections.abc import Iterator, Mapping

from hc_tui.engine.measures import in_units, joined
from hc_tui.engine.ruleset import Leaf, Supplement
from hc_tui.engine.serialization import Plain, structured, with_ids
from hc_tui.rulesets.high_command.presenter.book_entries import bullet, places
from hc_tui.rulesets.high_command.presenter.career import words
from hc_tui.rulesets.high_command.presenter.trait_words import what_it_does, what_the_card_does
from hc_tui.rulesets.high_command.rules.career import aftermath, divisions, effects, operations
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.plan import Manner
from hc_tui.rulesets.high_command.rules.scenario import Scenario, StaffCard
from hc_tui.rulesets.high_command.rules.traits import Trait
from hc_tui.rulesets.high_command.rules.units import Kind
from hc_tui.rulesets.high_command.rules.war import (
    EARLIEST,
    LATEST,
    Command,
    Dated,
    General,
    Purchase,
    Reward,
    Signal,
    War,
)

_STAKES = {-1: "an easier", 0: "a middling", 1: "a harder"}


def leaves(tables: Plain) -> Iterator[Leaf]:
    yield from _leaves(_catalogue(tables), structured(tables["career"]["signals"], dict[str, Signal]))
    yield from places(tables["places"])


def figures(tables: Plain) -> dict[str, str]:
    return _figures(_catalogue(tables), structured(tables["career"], War))


def supplement(scenario: Scenario) -> Supplement:
    catalogue, war = words.Catalogue(scenario.units, scenario.traits, scenario.staff_cards), scenario.career
    return Supplement(_figures(catalogue, war) if war else {}, tuple(_leaves(catalogue, war.signals if war else {})))


def _leaves(catalogue: words.Catalogue, signals: Mapping[str, Signal]) -> Iterator[Leaf]:
    for trait in (each for each in catalogue.traits.values() if each.id not in catalogue.staff_cards):
        whence = (
            "A division may earn it in a career." if trait.earned else "A signal, a purchase or a doctrine gives it."
        )
        text = f"{trait.name} is a trait. {what_it_does(trait)} {whence}\n\n{trait.story}"
        yield Leaf(trait.id, trait.name, in_units(text), Rule.TRAITS)
    for card in catalogue.staff_cards.values():
        deeds = what_the_card_does(card, catalogue.traits)
        text = f"{card.name} is a staff card. {deeds} It costs {card.price} supply.\n\n{card.story}"
        yield Leaf(card.id, card.name, in_units(text), Rule.STAFF_CARDS)
    for key, signal in signals.items():
        yield Leaf(key, signal.name, in_units(_signal(signal, catalogue)), Rule.SIGNALS)


def _figures(catalogue: words.Catalogue, war: War) -> dict[str, str]:
    rates = war.rates
    numbers = (
        "supply",
        "most_confidence",
        "victory",
        "bonus",
        "defeat",
        "set_piece",
        "giving_up",
        "stakes",
        "nearer_home",
    )
    postings = (
        bullet(f"{n}, {each.name}. {words.hardship(each)}", f"posting {n}", each.name)
        for n, each in enumerate(war.postings.values(), 1)
    )
    arrivals = (f"- {each.name}: {' and '.join(map(str, each.supply.values()))}" for each in war.sectors.values())
    return {f"career_{name}": str(getattr(rates, name)) for name in numbers} | {
        "straggles_in": str(aftermath.STRAGGLES_IN),
        "cadre": str(divisions.CADRE - 1),
        "largest_division": str(divisions.LARGEST),
        "most_supply": str(effects.MOST_SUPPLY),
        "weary": str(operations.WEARY),
        "career_postings": "\n".join(postings),
        "career_purchases": "\n".join(_purchase(each, catalogue) for each in war.purchases.values()),
        "career_rewards": "\n".join(_reward(each, catalogue) for each in war.rewards.values()),
        "career_commands": "\n".join(_command(each, war, catalogue) for each in war.commands.values()),
        "career_generals": "\n".join(map(_general, war.generals.values())),
        "career_habits": "\n".join(_habits(manner, war, catalogue) for manner in rates.habits),
        "career_confidence": joined(dict.fromkeys(str(each.confidence) for each in war.lengths.values()), "or"),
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
    answers = (
        f"- {answer.label}. {' '.join(each.text for each in words.answer_rows(answer, 'the division', catalogue))}"
        for answer in signal.answers.values()
    )
    lead = f"{signal.name}: a signal in a career{_when(signal)}. {words.about(signal.text, 'one division')}"
    return "\n".join((lead, *answers))


def _when(dated: Dated) -> str:
    whose = f" for the {dated.side.noun}" if dated.side else ""
    since = f", from {words.date(dated.first)}" if dated.first != EARLIEST else ""
    return whose + since + (f", until {words.date(dated.last)}" if dated.last != LATEST else "")


def _purchase(purchase: Purchase, catalogue: words.Catalogue) -> str:
    name, effect = purchase.name, words.effect_text(purchase.effect, "one division", catalogue)
    return bullet(
        f"{name}: {purchase.price} supply{_when(purchase)}. {effect}", f"buy {name}", f"how much does {name} cost"
    )


def _reward(reward: Reward, catalogue: words.Catalogue) -> str:
    effect = words.effect_text(reward.effect, "the best division", catalogue)
    text = f"{reward.name}: the reward of {_STAKES[reward.stakes]} operation{_when(reward)}. {effect}"
    return bullet(text, f"{reward.name} reward")


def _command(command: Command, war: War, catalogue: words.Catalogue) -> str:
    doctrine = [what_it_does(catalogue.traits[command.trait], "your")] if command.trait else []
    for when, effect in (("battle", command.each_battle), ("victory", command.each_victory)):
        if text := words.effect_text(effect, "one division", catalogue):
            doctrine.append(f"Every {when}: {text}")
    names = joined([war.divisions[key].name for key in command.divisions] or ["no divisions"])
    text = f"{command.name} ({command.side.noun}) has {names}. Its doctrine is {command.doctrine}. {' '.join(doctrine)}"
    return bullet(text, command.name, command.doctrine, f"{command.name} doctrine")


def _general(general: General) -> str:
    return bullet(f"{general.name} is {words.MANNERS[general.manner]}. He leads{_when(general)}.", general.name)


def _habits(manner: Manner, war: War, catalogue: words.Catalogue) -> str:
    habits = war.rates.habits[manner]
    missions = joined(habits.missions or ["none"], "or")
    cards = joined([catalogue.staff_cards[key].name for key in habits.staff_cards] or ["none"], "or")
    return bullet(
        f"A {manner} general's own attack is: {missions}. His staff card is: {cards}.", f"{manner} general habits"
    )
