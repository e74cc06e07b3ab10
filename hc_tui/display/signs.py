"""The characters that maps are drawn with. Each has one meaning, in whichever rule set uses it.

None is a mark that a theme puts on shaded ground in place of colour.
"""

from enum import StrEnum


class Sign(StrEnum):
    """On the ground."""

    DESERT = "."
    ROAD = "="
    LANE = "-"
    """A street, or a gap in mines."""
    HIGH_GROUND = "^"
    TREES = "&"
    BUILDINGS = "#"
    RUBBLE = ","
    WADI = ";"
    DUNE = '"'
    IMPASSABLE = "%"
    WATER = "~"
    DUST = "'"
    SMOKE = "o"
    WRECK = "w"
    OBJECTIVE = "+"
    MINES = "*"
    OBSTACLE = "x"
    """Wire, or a block."""
    TRENCH = "_"
    BUNKER = "0"


def fortified(inside: str = "") -> str:
    """Brackets enclose any prepared position."""
    return f"[{inside}]"


class Mark(StrEnum):
    """On a counter."""

    COMMANDER = "@"
    SUPPLY = "$"
    UNIDENTIFIED = "?"
    DISPERSED = "!"
    AIR_TARGET = "^"
    MORE = "+"
    """It is more than it shows."""
