"""The weights by which the staff chooses.

Worth is in tenths of a victory point and chances are in 36ths, so a score of 360 is a certain victory point.
"""

from hc_tui.engine.values import frozen

CERTAIN = 36
POINT = 10


@frozen(kw_only=True)
class Doctrine:
    advance: int = 240
    """The score for a full move toward the goal."""
    haste: int = 900
    """The same, when the battle hangs on getting there."""
    flight: int = 400
    """The same in a breakout, where the quick must not outrun their HQ."""
    pressing_caution: int = 80
    """The percentage of the danger that an attacker heeds."""
    holding_caution: int = 120
    storming_caution: int = 15
    """The same for an attacker whose losses score nothing."""
    command: int = 200
    """The cost of a base being out of command."""
    cohesion: int = 14
    """The cost of each inch that a base strays from its division."""
    goal_side: int = 70
    """The cost of each inch by which a base lets a runner get between it and the exit."""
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
