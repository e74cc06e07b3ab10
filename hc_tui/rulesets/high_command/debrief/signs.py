"""The measures of a position from which its result is estimated."""

from collections.abc import Callable
from math import fsum, log, sqrt

from attrs import frozen

from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.high_command.ai import exits, tasks
from hc_tui.rulesets.high_command.ai.daylight import turns_left
from hc_tui.rulesets.high_command.ai.paths import travel_to_any
from hc_tui.rulesets.high_command.ai.steps import INCH
from hc_tui.rulesets.high_command.ai.worth import strength
from hc_tui.rulesets.high_command.debrief.look_ahead import judged
from hc_tui.rulesets.high_command.rules import goals, scoring
from hc_tui.rulesets.high_command.rules.bases import Status
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.plan import Breakout, Deed, Goals, Objectives, Points
from hc_tui.rulesets.high_command.rules.units import Kind
from hc_tui.sides import Side

POINTS, GROUND, JOURNEY = "points", "ground", "journey"
"""A battle is a fight for points, a struggle for some place, or a matter of getting enough bases somewhere."""

_A_DAY = 8
"""Turns."""
_A_BASE = 25
"""A usual strength."""
_THERE, _SOON = 0.25, 2
"""Turns."""
_DAWDLING = 4
"""Inches of move and sight that add nothing."""
_MINE_TOLL = 5
_TO_COME = {Status.ON_TABLE: 1, Status.WAITING: 0.8, Status.DISPERSED: 0.2}
"""How much of its strength a base counts for."""


@frozen
class Signs:
    family: str
    side: Side
    """Whom they favour: the side that has the task, or in a fight for points, the Axis."""
    values: dict[str, float]
    turns_left: float


@frozen
class _Task:
    name: str
    places: tuple[Cell, ...]
    done: float
    """From 0 to 1."""
    wanted: int = 0
    """For a journey, how many more bases must get there."""
    by: int = 0


def signs_of(battle: Battle, has_moved: bool, gain: float) -> Signs:
    """`gain` is what the Axis stands to make of the next two turns."""
    left = turns_left(battle.half_turn, battle) + 0.5
    if isinstance(battle.plan.victory, Points):
        return Signs(POINTS, Side.AXIS, _for_points(battle, gain, left / _A_DAY), left)
    side = _doer(battle)
    task, rival = _task_of(side, battle) or _Task("none", (), 0), _task_of(side.enemy, battle)
    there, soon, in_time = _headway(task, side, battle, has_moved)
    ours, theirs = (_might(each, battle) + _A_BASE for each in (side, side.enemy))
    name = f"{task.name} against {rival.name}" if rival else task.name
    values = {
        name: 1,
        f"{name}, time": sqrt(left / _A_DAY) - 1,
        "odds": log(ours / theirs),
        "gain": side.sign * gain / 5,
        "done": task.done - (rival.done if rival else 0),
        "there": there,
        "there, late": there / sqrt(left),
        "soon": soon,
        "in time": in_time,
        "rival": -_headway(rival, side.enemy, battle, has_moved)[1] if rival else 0,
    }
    return Signs(JOURNEY if task.wanted else GROUND, side, values, left)


def headway(side: Side, battle: Battle) -> float:
    """How well placed it is for its own task, or with none for thwarting the enemy's, once the mover has moved."""
    if task := _task_of(side, battle):
        return fsum(_headway(task, side, battle, has_moved=True))
    task = _task_of(side.enemy, battle)
    return -fsum(_headway(task, side.enemy, battle, has_moved=True)) if task else 0


def _for_points(battle: Battle, gain: float, day: float) -> dict[str, float]:
    def edge(measure: Callable[[Kind], int]) -> float:
        troops = (base for base in battle.bases.values() if base.division)
        return day * fsum(base.side.sign * _TO_COME.get(base.status, 0) * measure(base.kind) for base in troops)

    lead, light = scoring.lead(battle), min(1, day)
    to_come = judged(battle) - lead + gain
    return {
        # As the light fails, the marshal sees to the end.
        "lead": lead + (1 - light) * to_come,
        "judgement": light * to_come,
        # Whoever moves and sees further gets the first shot.
        "pace": edge(lambda kind: kind.move + kind.spot - _DAWDLING) / 10,
        "aircraft": day * (battle.aircraft[Side.AXIS] - battle.aircraft[Side.ALLIES]),
    }


def _might(side: Side, battle: Battle) -> float:
    return fsum(strength(base.kind) * _TO_COME.get(base.status, 0) for base in battle.bases_of(side))


def _doer(battle: Battle) -> Side:
    """The side that loses if nothing is done."""
    victory = battle.plan.victory
    return victory.otherwise.enemy if isinstance(victory, Goals) and victory.otherwise else tasks.attacker(battle)


def _task_of(side: Side, battle: Battle) -> _Task | None:
    victory = battle.plan.victory
    ground = tuple(at for area in battle.plan.objectives.values() for at in tasks.positions_in(area))
    way_out = tuple(exits.exit_cells(edge, battle)) if (edge := goals.way_out(side, battle)) else ()
    if isinstance(victory, Breakout) and victory.side is side:
        out = scoring.exited(side, battle)
        return _Task("breakout", way_out, out / victory.bases, max(1, victory.bases - out))
    if isinstance(victory, Objectives) and victory.side is side:
        return _Task("objectives", ground, scoring.objectives_held(victory, battle) / max(1, len(victory.areas)))
    if not (goal := goals.goal_in_hand(side, battle)):
        return None
    so_far = min(goals.done(goal, side, battle), goal.count)
    done = so_far / goal.count
    match goal.to:
        case Deed.EXIT | Deed.ESCAPE:
            return _Task(goal.to.value, way_out, done, max(1, goal.count - so_far), goal.by)
        case Deed.REACH:
            return _Task(goal.to.value, ground, done, goal.count, goal.by)
        case Deed.HOLD:
            is_held = scoring.holds(side, goals.ground(battle), battle)
            return _Task(goal.to.value, ground, done + is_held / goal.count / 2, by=goal.by)
        case Deed.BURN:
            return _Task(goal.to.value, tuple(dump.at for dump in battle.deployed(side.enemy).dumps), done, by=goal.by)
    return _Task(goal.to.value, (), done, by=goal.by)


def _headway(task: _Task, side: Side, battle: Battle, has_moved: bool) -> tuple[float, float, float]:
    """The logarithm of its bases over those needed: of those that are there, can be soon, and can be in time."""
    if not task.places:
        return 0, 0, 0

    def moves_left(whose: Side) -> float:
        is_due = whose is battle.mover and not has_moved
        left = turns_left(battle.half_turn, battle) + (-0.25 if whose is battle.mover else 0.25) + is_due
        return max(0, min(left, task.by - battle.turn + is_due) if task.by else left)

    def presence(whose: Side, turns: float) -> float:
        travel = travel_to_any(task.places, whose, battle, _MINE_TOLL)
        is_fixed = battle.army(whose).stands_fast
        bases = (base for base in battle.troops(whose) if not base.kind.is_hq)
        if task.name == Deed.REACH:
            bases = (base for base in bases if not battle.formations[base.formation].posted)
        reaches = ((travel[base.at], INCH * (1 + (0 if is_fixed else base.kind.move * turns))) for base in bases)
        return fsum(max(0, 1 - way / reach) for way, reach in reaches)

    def ratio(most_turns: float) -> float:
        needed = task.wanted or 1 + presence(side.enemy, min(most_turns, moves_left(side.enemy)))
        return log((presence(side, min(most_turns, moves_left(side))) + 1) / (needed + 1))

    return ratio(_THERE), ratio(_SOON), ratio(2 * _A_DAY)
