"""A battle made by the dice: its engagement, its hour, its ground and its objectives."""

from collections import Counter
from collections.abc import Sequence

from hc_tui.engine.dice import Dice
from hc_tui.engine.options import Option
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Area, Cell
from hc_tui.rulesets.western_desert.rules.ground import Terrain
from hc_tui.rulesets.western_desert.rules.scenario import Edge, Force, Plan, Random, Wave
from hc_tui.sides import Side

FLANK, ENCOUNTER, FRONTAL, DICED = "flank", "encounter", "frontal", "dice"
ENGAGEMENT = Option(
    "engagement",
    "Engagement",
    "A flank attack, an encounter or a frontal attack.",
    (DICED, FLANK, ENCOUNTER, FRONTAL),
    DICED,
)
FULL_FORCE, DEFENDING_FORCE = 12, 9
BOUNDS, RESERVES_FROM, HQS, MINES = 14, 3, 2, 4

_ENGAGEMENTS = (FLANK, ENCOUNTER, ENCOUNTER, FRONTAL, FRONTAL, FRONTAL)
_MAP = Area(0, 0, 14, 10)
_BASES = {Side.AXIS: Edge.WEST, Side.ALLIES: Edge.EAST}
_EDGES = {Side.AXIS: Area(0, 0, 1, 10), Side.ALLIES: Area(13, 0, 14, 10)}
_HALVES = {Side.AXIS: Area(0, 0, 6, 10), Side.ALLIES: Area(8, 0, 14, 10)}
_OBJECTIVE_GROUND = {Side.AXIS: Area(3, 1, 6, 9), Side.ALLIES: Area(8, 1, 11, 9), None: Area(6, 1, 8, 9)}
_FEATURES = (Terrain.TOWN, *[Terrain.RIDGE] * 3, *[Terrain.SCRUB] * 4, *[Terrain.WADI] * 2)


def rolled_plan(rosters: Random, engagement: str, dice: Dice) -> Plan:
    engagement = dice.pick(_ENGAGEMENTS) if engagement == DICED else engagement
    attacker, hour = dice.pick(tuple(Side)), 4 + dice.roll() + dice.roll()
    terrain, objectives = _scattered(
        dice.roll(3), _OBJECTIVE_GROUND[None if engagement == ENCOUNTER else attacker.enemy], dice
    )
    rows = ("".join(terrain.get(Cell(x, y), Terrain.DESERT) for x in range(_MAP.width)) for y in range(_MAP.height))
    axis, allies = (_force(side, getattr(rosters, side), engagement, side is attacker) for side in Side)
    return Plan(
        map="\n".join(rows),
        start=f"{hour:02}:00",
        turns=BOUNDS,
        attacker=attacker,
        encounter=engagement == ENCOUNTER,
        objectives=objectives,
        axis=axis,
        allies=allies,
    )


def _scattered(objectives: int, where: Area, dice: Dice) -> tuple[dict[Cell, Terrain], tuple[Cell, ...]]:
    """The first features are begun where objectives may lie, and their first hexes are the objectives."""
    terrain: dict[Cell, Terrain] = {}
    firsts: list[Cell] = []
    for feature in _FEATURES:
        area = where if len(firsts) < objectives else _MAP.grown(-2, 0)
        bare = [at for at in area.cells() if at not in terrain]
        patch = [dice.pick([at for at in bare if terrain.keys().isdisjoint(hexes.neighbours(at))] or bare)]
        for _ in range(0 if feature is Terrain.TOWN else dice.roll(2)):
            beside = (at for each in patch for at in hexes.neighbours(each) if _MAP.holds(at))
            if free := [at for at in beside if at not in terrain and at not in patch]:
                patch.append(dice.pick(free))
        terrain |= dict.fromkeys(patch, feature)
        firsts.append(patch[0])
    return terrain, tuple(firsts[:objectives])


def _force(side: Side, roster: Sequence[str], engagement: str, attacks: bool) -> Force:
    defends = not attacks and engagement != ENCOUNTER
    roster = roster[: DEFENDING_FORCE if defends else FULL_FORCE]
    sixths = {ENCOUNTER: 2, FLANK: 6 if defends else 3, FRONTAL: 4 if defends else 6}[engagement]
    starting = len(roster) * sixths // 6
    return Force(
        base=_BASES[side],
        zone=_HALVES[side] if defends else _EDGES[side],
        units=dict(Counter(roster[:starting])),
        reserves=(Wave(turn=RESERVES_FROM, units=dict(Counter(roster[starting:]))),) if roster[starting:] else (),
        hqs=HQS,
        mines=MINES if defends else 0,
        picks=True,
        flanks=attacks and engagement == FLANK,
    )
