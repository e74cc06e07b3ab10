"""The weights by which the computer chooses.

Worth is in tenths of a victory point and chances are in 36ths, so a score of 360 is a certain victory point.
"""

from attrs import frozen

from hc_tui.rulesets.high_command.rules.notes import Posture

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
    pressing_caution: int = 160
    """The percentage of the danger that an attacker heeds."""
    holding_caution: int = 200
    marching_caution: int = 100
    garrison_caution: int = 140
    """The same two where ground decides the battle, which cannot be given up for safety."""
    storming_caution: int = 15
    """The same for an attacker whose losses score nothing."""
    hq_caution: int = 150
    """However bold its troops, an HQ that is hit costs them their replacements, and falls back away from them."""
    hq_behind: int = 3
    screened: int = 55
    """The percentage of the danger that is left to a dear base behind infantry."""
    command: int = 200
    """The cost of a base being out of command."""
    cohesion: int = 18
    """The cost of each inch that a base strays from its division."""
    goal_side: int = 70
    """The cost of each inch by which a base lets a runner get between it and the exit."""
    trench: int = 260
    """The score for being dug in with the enemy at hand."""
    spotting: int = 160
    """The score for finding the division's Artillery a target."""
    inertia: int = 12
    """What a move must gain, so that bases do not fidget."""
    mine_toll: int = 5
    """Inches of detour that are worth making to avoid each step through enemy mines."""
    concentration: int = 5
    """Inches nearer that the enemy division seems against which the army is making its main effort."""
    raiding: int = 12
    """Inches nearer that a Supply Base seems."""
    dash: int = 28
    """Inches from which a quick base will leave its division for an unguarded Supply Base."""
    trench_detour: int = 6
    """Inches further off that a dug-in enemy seems."""
    waits: int = 4
    """The turn from which even the defender goes looking for a win."""
    glances: bool = False
    """It weighs only every other position, which is near enough for guessing at a later turn."""
    superiority: int = 130
    """An army with this percentage of the enemy's strength presses whatever the score."""


VETERAN = Doctrine()
RECRUIT = Doctrine(
    pressing_caution=25,
    holding_caution=40,
    marching_caution=25,
    garrison_caution=40,
    command=60,
    cohesion=4,
    trench=60,
    spotting=0,
    screened=100,
    concentration=0,
    raiding=0,
    dash=0,
    waits=9,
    superiority=70,
)
"""It goes at the nearest enemy with little thought for danger, and lets its divisions straggle."""

POSTURES = {
    Posture.USUAL: VETERAN,
    Posture.ASSAULT: Doctrine(
        pressing_caution=30, holding_caution=30, marching_caution=30, garrison_caution=30, superiority=0, advance=300
    ),
    Posture.WARY: Doctrine(pressing_caution=260, holding_caution=300, garrison_caution=300, advance=120),
    Posture.STAND: Doctrine(pressing_caution=120, advance=0),
    Posture.CONVERGE: Doctrine(concentration=24, superiority=0),
}
