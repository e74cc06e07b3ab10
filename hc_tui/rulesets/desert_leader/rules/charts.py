"""The weapons chart, the results table, and the tables for morale and anti-aircraft fire."""

from enum import StrEnum

from hc_tui.rulesets.desert_leader.rules.scenario import Morale
from hc_tui.rulesets.desert_leader.rules.units import Weapon

WHOLE = 16
"""Strengths are counted in sixteenths, so that fractions are kept."""
COLUMNS = ("1-4", "1-3", "1-2", "1-1", "2-1", "3-1", "4-1")
ONE_TO_TWO, ONE_TO_ONE, TWO_TO_ONE, BEST = 2, 3, 4, 6
LOWEST_ROLL, HIGHEST_ROLL = -1, 7


class Effect(StrEnum):
    NONE = "-"
    D = "D"
    DD = "DD"
    X = "X"


RESULTS = tuple(
    tuple(map(Effect, line.split()))
    for line in (
        "D DD X  X  X  X  X",
        "- D  DD DD X  X  X",
        "- D  D  DD X  X  X",
        "- -  D  D  DD X  X",
        "- -  -  D  DD X  X",
        "- -  -  -  D  DD X",
        "- -  -  -  D  DD X",
        "- -  -  -  -  -  X",
        "- -  -  -  -  -  -",
    )
)
"""By modified roll, and then by column."""

FLAK = ((37, 4, 6), (27, 3, 6), (21, 2, 5), (17, 2, 4), (13, 1, 3), (9, 1, 2), (1, 0, 1))
"""The least strength of a column, and the highest rolls that destroy and that damage."""
FLAK_RANGE = 4

RECOVERY = {Morale.A: 5, Morale.B: 4, Morale.C: 3, Morale.D: 2, Morale.E: 0}
"""The highest roll. Rifles in the open need one less."""

_RATIOS = ((1, 4), (1, 3), (1, 2), (1, 1), (2, 1), (3, 1), (4, 1))


def direct(weapon: Weapon, armoured: bool, distance: int) -> int:
    """The multiplier, in quarters. 0 forbids the attack."""
    if weapon is Weapon.ARMOUR_PIERCING:
        return (8 if distance <= 2 else 4 if distance <= 5 else 2) if armoured else 2 if distance <= 2 else 1
    if weapon is Weapon.SMALL_ARMS:
        return 0 if armoured else 4 if distance <= 2 else 2
    if weapon is Weapon.NONE:
        return 0
    return (4 if distance <= 2 else 2) if armoured else 8


def column(attack: int, defence: int) -> int | None:
    """The odds, rounded down. There is no attack below the first column."""
    for number in range(BEST, -1, -1):
        if attack * _RATIOS[number][1] >= defence * _RATIOS[number][0]:
            return number
    return None


def needed(column: int, defence: int) -> int:
    """The least attack that reaches a column."""
    return -(-defence * _RATIOS[column][0] // _RATIOS[column][1])


def effect(column: int, roll: int) -> Effect:
    return RESULTS[max(LOWEST_ROLL, min(roll, HIGHEST_ROLL)) - LOWEST_ROLL][column]


def last_effect(column: int) -> int:
    """The highest modified roll that does anything."""
    return LOWEST_ROLL + sum(line[column] is not Effect.NONE for line in RESULTS) - 1


def flak(strength: int) -> tuple[int, int]:
    return next(((destroys, damages) for least, destroys, damages in FLAK if strength >= least), (0, 0))
