"""A lasting division: raising it, wearing it down and making it up."""

from collections import Counter
from collections.abc import Iterable, Mapping

from attrs import evolve

from hc_tui.rulesets.high_command.rules.career.state import Career, Division
from hc_tui.rulesets.high_command.rules.scenario import Scenario
from hc_tui.rulesets.high_command.rules.units import Arm

MOST_TRAITS, MOST_DIVISIONS, LARGEST = 3, 5, 15
CADRE = 4
"""The bases, with its HQ, that a division always keeps."""


def raised(division_id: str, career: Career) -> Division:
    raising = career.war.divisions[division_id]
    return Division(id=division_id, name=raising.name, establishment=raising.bases, bases=raising.bases)


def refilled(division: Division) -> Division:
    return evolve(division, bases=division.establishment)


def might(bases: Mapping[str, int], career: Career) -> int:
    table = career.war.rates.might
    return sum(table[kind] * count for kind, count in bases.items())


def has_arm(division: Division, arms: Iterable[Arm], scenario: Scenario) -> bool:
    return any(scenario.units[kind].arm in arms for kind in division.establishment)


def with_more(division: Division, kinds: Iterable[str]) -> Division:
    more = Counter(kinds)
    return evolve(division, establishment=_sum(division.establishment, more), bases=_sum(division.bases, more))


def upgraded(division: Division, swaps: Mapping[str, str]) -> Division:
    def swapped(bases: Mapping[str, int]) -> dict[str, int]:
        return dict(Counter(swaps.get(kind, kind) for kind in Counter(bases).elements()))

    return evolve(division, establishment=swapped(division.establishment), bases=swapped(division.bases))


def without(division: Division, kinds: Iterable[str], scenario: Scenario) -> Division:
    """A base that a mission had put in lorries is lost as whatever it really is."""
    bases = Counter(division.bases)
    for lost in kinds:
        alike = (kind for kind in +bases if scenario.units[kind].arm is scenario.units[lost].arm)
        if bases.total() > CADRE and (kind := lost if bases[lost] else next(alike, "")):
            bases[kind] -= 1
    return evolve(division, bases=dict(+bases))


def thinned(division: Division, count: int, scenario: Scenario) -> Division:
    """Each base goes from whichever type has kept the largest share."""
    for _ in range(count):
        troops = [kind for kind in division.bases if not scenario.units[kind].is_hq]
        shares = {kind: 1000 * (2 * division.bases[kind] - 1) // division.establishment[kind] for kind in troops}
        division = without(division, [max(troops, key=shares.__getitem__)], scenario)
    return division


def _sum(bases: Mapping[str, int], more: Counter[str]) -> dict[str, int]:
    return dict(Counter(bases) + more)
