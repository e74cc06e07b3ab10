"""The weights by which the computer chooses. A score is in victory points, and a distance in inches."""

from attrs import evolve, frozen

from hc_tui.rulesets.high_command.rules.notes import Posture


@frozen(kw_only=True)
class Doctrine:
    # What a base is worth.
    dearness: float = 0.32
    """How much of a dear base's extra points is at stake while there are turns left in which to replace it."""
    might: float = 0.05
    """The worth of each unit of a base's strength, with most of the day before it."""
    hq_hit: float = 0.75
    """An HQ that is hit scores nothing, but loses a turn and falls back."""
    replacement: float = 1.6
    """The first to be hit in a turn also costs its army the replacement."""
    hq_care: float = 1
    """How many times more than that it fears for its own."""
    menace: float = 0.7
    """What an enemy is worth besides, when he could reach a Supply Base in one move."""
    last_dump: float = 12
    """What the loss of every Supply Base costs beyond their points."""
    thrift: float = 0.55
    """The worth of a strike in a later turn, for which an aircraft is kept out of the flak."""
    card_thrift: float = 0.85
    """The share of its usual worth that a staff card must promise, to be played with most of the day to come."""

    # How the enemy is expected to answer.
    nearness: float = 0.17
    """How sharply his fire favours the base that he can most easily make his closest."""
    greed: float = 0.2
    """Added to the worth of every shot when he chooses, so that the lower it is, the more he seeks the dear targets."""
    reluctance: float = 5.5
    """How loath he is to come out for a target at the limit of his reach."""
    screening: float = 0.78
    """The share that counts of the fire that a base draws away from its friends."""

    # Where a base likes to be.
    follow_through: float = 1.4
    """The worth of what a shot finds instead, if its target has gone and another is in range."""
    spotting: float = 0.37
    """The share of a shot that a base earns by finding its division's guns a better target."""
    trench: float = 0.8
    """The score for a second shot from a trench. A quarter of it is for waiting there."""
    cohesion: float = 0.025
    """The cost of each inch that a base strays from its division."""
    elbow_room: float = 5
    """Inches from its division's centre within which a base is not straying."""
    command: float = 0.2
    """The share of its worth that a base gives up by being out of command."""
    stranded: float = 1
    """How much more it fears the enemy there, since it would never come back."""
    goal_side: float = 0.1
    """The cost of each inch by which a base lets a runner get between it and the exit."""
    inertia: float = 0.01
    """What a move must gain, so that bases do not fidget."""

    # The pull of a task, as the score for a full move toward its goal, and the share of the danger that it heeds.
    advance: float = 0.25
    keenness: float = 15
    """How fast that pull grows with the army's superiority."""
    entrenched: float = 1
    """How much more an enemy counts for in that, if he is dug in."""
    alarm: float = 2.6
    """How many times that pull the enemy has when he is close to a Supply Base."""
    biding: float = 0.4
    """The share of that pull which is left to an army that would win by waiting."""
    pace: int = 12
    """The most inches that a base gains anything by advancing in a turn, unless it is on a journey."""
    haste: float = 1.5
    """When the battle hangs on getting there."""
    flight: float = 0.65
    """In a breakout, where the quick must not outrun their HQ."""
    fighting_caution: float = 1.3
    marching_caution: float = 1
    garrison_caution: float = 1.2
    """Where ground decides the battle, which cannot be given up for safety."""
    storming_caution: float = 0.45
    """For an attacker whose losses score nothing."""

    # Whom to go for.
    thwarts: bool = True
    """With no goal of its own in a mission, it minds the enemy's and does not merely fight."""
    mine_toll: int = 5
    """The detour that is worth making to avoid each step through enemy mines."""
    raiding: float = 1.4
    """How much nearer a Supply Base seems."""
    finishing: float = 12
    """How much nearer the last one seems, since it wins the battle."""
    dash: float = 2
    """The moves from which a quick base will leave its division for an unguarded Supply Base."""
    flying_column: int = 0
    """How many quick bases leave the army at the start, to go round the enemy to his rear."""
    guarding: float = 4
    """How much nearer an enemy seems who is close to one of ours."""
    trench_detour: float = 5
    """How much further off a dug-in enemy seems."""

    # How the end of a line of play is judged.
    drive: float = 0.12
    """The share of its tasks' pull that counts."""
    exposure: float = 0.5
    """The share of a Supply Base that is written off once the enemy has the run of it."""
    reserve: float = 0.3
    """The share of the replacements to come that will be free to make good today's losses."""
    ambition: float = 12
    """What a win is worth beyond its margin."""

    # The search.
    rounds: int = 3
    """How many times each base reconsiders its move."""
    plans_fire: bool = True
    """The bases with the fewest targets fire first, so that fewer are left with none."""
    shifts: tuple[int, ...] = (0,)
    """Each is tried as the rows by which to move the line that it sets up in."""
    postures: tuple[Posture, ...] = (Posture.USUAL,)
    """Each is tried on the whole army."""
    replies: tuple[Posture, ...] = (Posture.USUAL,)
    """The enemy's answers. The best plans are judged by the worst of them."""
    half_turns: int = 3
    """How far it plays each plan ahead."""
    variations: int = 0
    """How many times it tries another posture for one division."""
    leanings: tuple[tuple[Posture, float], ...] = ((Posture.USUAL, 0.3),)
    """What a posture is credited with for the whole army, before it is tried."""


VETERAN = Doctrine()
MARSHAL = evolve(
    VETERAN,
    rounds=6,
    shifts=(0, 3, -3, -6),
    postures=tuple(Posture),
    replies=(Posture.USUAL, Posture.ASSAULT, Posture.RAID),
    variations=8,
)
RECRUIT = evolve(
    VETERAN,
    hq_hit=2.5,
    rounds=1,
    plans_fire=False,
    thrift=0,
    card_thrift=0,
    screening=0,
    spotting=0,
    trench=0.05,
    cohesion=0.005,
    command=0.03,
    stranded=0,
    advance=0.4,
    biding=1,
    keenness=0,
    fighting_caution=0.15,
    marching_caution=0.15,
    garrison_caution=0.25,
    guarding=0,
    thwarts=False,
    trench_detour=0,
    alarm=0,
    shifts=(-6,),
    dash=0,
    menace=0,
)
"""It lines up behind its mines with the flank open, and rushes at the nearest enemy without waiting for the slow.

It takes an HQ for a great prize, flies into flak from the first turn, and forgets its Supply Bases and what it is
there to defend.
"""
