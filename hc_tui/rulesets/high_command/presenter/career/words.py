"""Dates, effects and operations in words."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hc_tui.display.rows import Ink, Row, row
from hc_tui.engine.measures import capital, counted, inches, joined, listed
from hc_tui.engine.throws import score_text
from hc_tui.rulesets.high_command.presenter.trait_words import what_it_does, what_the_card_does
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.plan import Manner
from hc_tui.rulesets.high_command.rules.scenario import Scenario, StaffCard
from hc_tui.rulesets.high_command.rules.traits import Trait
from hc_tui.rulesets.high_command.rules.units import Kind
from hc_tui.rulesets.high_command.rules.war import Answer, Effect, Posting

_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
_OPENING = re.compile(r"(^|[.?!] )\{division\}")
MANNERS = {
    Manner.BOLD: "bold, and comes on from the first turn",
    Manner.METHODICAL: "methodical, and keeps close order",
    Manner.RAIDER: "a raider, and goes for flanks, dumps and guns",
}


class Catalogue(NamedTuple):
    """As much of a scenario as an effect can name."""

    units: Mapping[str, Kind]
    traits: Mapping[str, Trait]
    staff_cards: Mapping[str, StaffCard]


def date(month: str, is_brief: bool = False) -> str:
    year, number = month.split("-")
    return f"{_MONTHS[int(number) - 1][: 3 if is_brief else None]} {year}"


def within_a_sentence(name: str) -> str:
    return f"the {name.removeprefix('The ')}" if name.startswith("The ") else name


def figures(kind: Kind) -> str:
    return f"{kind.name}: moves {inches(kind.move)}, fires {inches(kind.range)}, saves on {score_text(kind.save)}."


def about(text: str, division: str) -> str:
    """A signal's own words, with the division's name put in."""
    return _OPENING.sub(lambda found: found[1] + capital(division), text).replace("{division}", division)


def effect_rows(effect: Effect, division: str, scenario: Scenario | Catalogue) -> Iterator[Row]:
    """What is gained, and then what is paid."""
    for text, is_good, rule in sorted(_clauses(effect, division, scenario), key=lambda clause: not clause[1]):
        yield row(capital(text), Ink.GOOD if is_good else Ink.WARNING, rule=rule)


def effect_text(effect: Effect, division: str, scenario: Scenario | Catalogue) -> str:
    return " ".join(each.text for each in effect_rows(effect, division, scenario))


def answer_rows(answer: Answer, division: str, scenario: Scenario | Catalogue) -> Iterator[Row]:
    yield from effect_rows(answer.effect, division, scenario)
    if answer.needs:
        for lead, effect in (
            (f"On a roll of {score_text(answer.needs)}:", answer.passed),
            ("Otherwise:", answer.failed),
        ):
            yield row(lead, Ink.HEADING)
            yield from [*effect_rows(effect, division, scenario)] or [row("Nothing.", Ink.DIM)]


def hardship(posting: Posting) -> str:
    parts = {
        f"{posting.supply:+} supply after each battle": posting.supply,
        f"{posting.confidence:+} confidence, at the start and at most": posting.confidence,
        f"the enemy has {counted(posting.enemy_cards, 'more staff card')} in every battle": posting.enemy_cards,
        f"each enemy division has {counted(posting.enemy_traits, 'more trait')}": posting.enemy_traits,
    }
    return capital(joined([text for text, holds in parts.items() if holds] or ["no hardship"])) + "."


def _clauses(effect: Effect, division: str, scenario: Scenario | Catalogue) -> Iterator[tuple[str, bool, str]]:
    """Each with whether it is a gain, and its rule."""
    units, traits = scenario.units, scenario.traits
    if effect.supply:
        yield f"{effect.supply:+} supply.", effect.supply > 0, Rule.BUYING
    if effect.confidence:
        yield f"{effect.confidence:+} confidence.", effect.confidence > 0, Rule.CONFIDENCE
    if effect.staff_card:
        card = scenario.staff_cards[effect.staff_card]
        yield f"Staff card, {card.name}: {what_the_card_does(card, traits)}", True, card.id
    if effect.joins:
        yield "A fifth division joins the corps.", True, Rule.CORPS
    if effect.refills_all:
        yield "Every division is made up to strength.", True, Rule.CORPS
    if effect.aircraft:
        yield f"{effect.aircraft:+} aircraft in the next battle.", effect.aircraft > 0, Rule.AIR_STRIKES
    if effect.enemy:
        yield (
            f"The next enemy is {abs(effect.enemy)}% {'weaker' if effect.enemy < 0 else 'stronger'}.",
            effect.enemy < 0,
            Rule.OPERATIONS,
        )
    for trait_id, whose, sign in ((effect.trait, "your", 1), (effect.enemy_trait, "his", -1)):
        if trait_id:
            deeds = what_it_does(traits[trait_id], whose)
            yield f"In the next battle, {deeds[:1].lower()}{deeds[1:]}", sign * traits[trait_id].worth > 0, trait_id
    if effect.attaches:
        yield f"{division} gains, for good: {listed(units[kind].name for kind in effect.attaches)}.", True, Rule.CORPS
    for better in dict.fromkeys(effect.upgrades.values()):
        old = joined([units[kind].name for kind, new in effect.upgrades.items() if new == better], "or")
        yield f"Each {old} of {division} becomes a {units[better].name}.", True, Rule.BUYING
    if effect.refills:
        yield f"{division} is made up to strength.", True, Rule.CORPS
    if effect.promotes:
        yield f"{division} earns a trait.", True, Rule.TRAITS
    if effect.loses:
        yield f"{division} loses {counted(effect.loses, 'base')} until it rests.", False, Rule.CORPS
    if effect.away:
        yield (
            f"{division} misses the next {f'{effect.away} battles' if effect.away > 1 else 'battle'}.",
            False,
            Rule.CORPS,
        )
