"""The chance of winning an operation, from a model that is fitted to battles between veterans."""

from collections.abc import Iterable, Mapping, Sequence
from math import fsum, sqrt

from hc_tui.rulesets.high_command.rules.career import engagement
from hc_tui.rulesets.high_command.rules.career.state import Career, Division, Operation

AN_AIRCRAFT = 15
"""Its might."""


def might(bases: Mapping[str, int], traits: Iterable[str], career: Career) -> float:
    """With what its traits add."""
    units, table = career.scenario.units, career.war.rates.might
    plain = {kind: count * table[kind] for kind, count in bases.items()}
    hundredths = 100 * (whole := sum(plain.values()))
    for trait in (career.scenario.traits[each] for each in traits):
        arms = trait.arms
        hundredths += trait.worth * (sum([plain[kind] for kind in plain if units[kind].arm in arms]) if arms else whole)
    return hundredths / 100


def own_might(division: Division, career: Career) -> float:
    return might(division.bases, engagement.own_traits(division, career), career)


def support(career: Career) -> float:
    """What the corps has besides its divisions."""
    return AN_AIRCRAFT * career.portents.aircraft + _cards(career.staff_cards, career)


def enemy_might(operation: Operation, career: Career) -> float:
    divisions = (might(each.bases, engagement.enemy_traits(each, career), career) for each in operation.enemy)
    return fsum(divisions) + _cards(operation.enemy_cards, career)


def chance(operation: Operation, going: Sequence[Division], career: Career) -> float:
    terms = career.war.rates.missions[operation.mission]
    ours = fsum(own_might(each, career) for each in going) + support(career)
    even = terms.even / 100
    theirs = enemy_might(operation, career) * terms.hardness / 100 * (even if operation.attacks else 1 / even)
    return chance_against(ours, theirs, terms.steepness)


def chance_against(ours: float, theirs: float, steepness: int) -> float:
    """Close to a logistic curve in the logarithm of their ratio, by arithmetic that is the same on every machine."""
    edge = steepness / 5 * (ours - theirs) / max(1, ours + theirs)
    return 0.5 + 0.5 * edge / sqrt(sqrt(16 + edge * edge * (5 + edge * edge)))


def _cards(cards: Iterable[str], career: Career) -> int:
    return sum(career.scenario.staff_cards[card].worth for card in cards)
