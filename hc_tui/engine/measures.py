"""Distances in text. Rules write them with `inches`, and they become the player's units only when shown."""

import re
from fractions import Fraction

_MARK = "\N{DOUBLE PRIME}"
_DISTANCE = re.compile(rf"(\d+){_MARK}")


def inches(length: int) -> str:
    return f"{length}{_MARK}"


def in_units(text: str, metric: bool = False, space: str = " ") -> str:
    if _MARK not in text:
        return text
    # Table-top rules count an inch as 2.5 cm.
    return _DISTANCE.sub(lambda found: f"{int(found[1]) * 2.5:g}{space}cm" if metric else f"{found[1]}{space}in", text)


def percent(chance: Fraction) -> str:
    return f"{round(chance * 100)}%"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
