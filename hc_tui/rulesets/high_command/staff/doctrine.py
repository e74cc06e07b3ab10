"""The weights by which the staff chooses.

Worth is in tenths of a victory point and chances are in 36ths, so a score of 360 is a certain victory point.
"""

from attrs import frozen

CERTAIN = 36
POINT = 10


@frozen(kw_only=True)
class Doctrine:
    advance: int = 240
    """The score for a full move toward the goal."""
    haste: int = 900
    """The same, when the battle hangs on getting there."""
    pressing_caution: int = 50
    """The percentage of the danger that an attacker heeds."""
    holding_caution: int = 90
    command: int = 200
    """The cost of a base being out of command."""
    cohesion: int = 6
    """The cost of each inch that a base strays from its division."""
    trench: int = 260
    """The score for being dug in with the enemy at hand."""
    spotting: int = 120
    """The score for finding the division's Artillery a target."""
    inertia: int = 12
    """What a move must gain, so that bases do not fidget."""
    mine_toll: int = 5
    """Inches of detour that are worth making to avoid each step through enemy mines."""
    superiority: int = 130
    """An army with this percentage of the enemy's strength presses whatever the score."""


VETERAN = Doctrine()
