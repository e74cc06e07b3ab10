"""Traits that a division can earn."""

from attrs import evolve

from hc_tui.rulesets.high_command.rules.career.divisions import MOST_TRAITS, has_arm
from hc_tui.rulesets.high_command.rules.career.state import Career, Division

CHOICES = 3


def open_to(division: Division, career: Career) -> list[str]:
    """Those that it lacks, and has bases for."""
    if len(division.traits) >= MOST_TRAITS:
        return []
    is_ours = career.war.divisions[division.id].side is career.side
    held = (*division.traits, career.appointment.trait) if is_ours else division.traits
    earned = (trait for trait in career.scenario.traits.values() if trait.earned and trait.id not in held)
    return [trait.id for trait in earned if not trait.arms or has_arm(division, trait.arms, career.scenario)]


def has_room(division: Division, career: Career) -> bool:
    """For another, after any that it is due already."""
    due = career.promotions.count(division.id)
    return min(MOST_TRAITS - len(division.traits), len(open_to(division, career))) > due


def promoted(division: Division, trait: str) -> Division:
    return evolve(division, traits=(*division.traits, trait))
