"""The results table, and which of its columns an attack is on."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from hc_tui.rulesets.afrika_korps.rules.state.campaign import Attack, Campaign, Unit
from hc_tui.rulesets.afrika_korps.rules.strategic import supply
from hc_tui.rulesets.afrika_korps.rules.strategic.events import Effect

COLUMNS = ("1-6", "1-5", "1-4", "1-3", "1-2", "1-1", "2-1", "3-1", "4-1", "5-1", "6-1", "7-1")
EVEN, AUTOMATIC = COLUMNS.index("1-1"), COLUMNS.index("7-1")
BEST_UNSUPPLIED = COLUMNS.index("1-3")
_TABLE = (
    "AE AE AB AB DB DE DE DE DE DE DE",
    "AE AE AE AB EX EX EX EX EX DB DB",
    "AB AB AB AB AB DB DB DB DE DE DE",
    "AE AB AB AB AB AB AB DB DB DB DE",
    "AE AE AE AE AE AE EX EX DB DE DE",
    "AE AE AE AE AE AE AE DE DE DE DE",
)
EFFECTS = (*zip(*([Effect(word) for word in line.split()] for line in _TABLE), strict=True), (Effect.DE,) * 6)
"""By column, and then by the die."""


class Odds(NamedTuple):
    attack: int
    defence: int
    column: int
    """Below 0 if it is worse than the table allows."""
    supplied: bool

    @property
    def name(self) -> str:
        return COLUMNS[self.column] if self.column >= 0 else "below 1-6"

    @property
    def chances(self) -> dict[str, Fraction]:
        faces = EFFECTS[self.column] if self.column >= 0 else ()
        return {effect: Fraction(faces.count(effect), 6) for effect in Effect if effect in faces}


def column(attack: int, defence: int) -> int:
    """Rounded in the defender's favour."""
    if attack >= defence:
        return min(AUTOMATIC, EVEN - 1 + attack // defence) if defence else AUTOMATIC
    return EVEN + 1 + defence // -attack


def defence_of(units: Iterable[Unit], campaign: Campaign) -> int:
    return sum(unit.defence * (2 if campaign.theatre.doubles(unit.at) else 1) for unit in units)


def giving_up(defenders: Iterable[Unit], campaign: Campaign) -> list[Unit]:
    return [unit for unit in defenders if unit.formation.is_brittle and not supply.is_supplied(unit, campaign)]


def odds_of(attack: Attack, campaign: Campaign) -> Odds:
    """Those who would surrender are not counted."""
    attackers, defenders = campaign.named(attack.attackers), campaign.named(attack.defenders)
    strength = sum(unit.attack for unit in attackers)
    defence = defence_of(defenders, campaign) - defence_of(giving_up(defenders, campaign), campaign)
    is_supplied, on = supply.supplies_attack(attackers, defenders, campaign), column(strength, defence)
    if 0 <= on < AUTOMATIC - 1 and any(unit.supported for unit in attackers):
        on += 1
    return Odds(strength, defence, on if is_supplied or not defence else min(on, BEST_UNSUPPLIED), is_supplied)
