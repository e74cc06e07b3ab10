"""Whether a base that has come up to enemy mines should clear a gap, or risk crossing them."""

from collections.abc import Callable

from hc_tui.engine.errors import Refusal, allowed
from hc_tui.engine.orders import Clear, Move
from hc_tui.geometry.grid import Area, Cell, around
from hc_tui.rulesets.high_command.ai import paths
from hc_tui.rulesets.high_command.ai.steps import INCH
from hc_tui.rulesets.high_command.ai.tasks import Task
from hc_tui.rulesets.high_command.ai.worth import worth
from hc_tui.rulesets.high_command.rules import mines, movement
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.losses import ONE_FACE
from hc_tui.rulesets.high_command.rules.routes import Obstacles
from hc_tui.rulesets.high_command.rules.table import BASE_WIDTH
from hc_tui.rulesets.high_command.rules.units import Arm

_ACROSS = 7
"""Inches from the face of a minefield within which to look for its far side."""
Way = Callable[[Task, Cell], int]
"""How far it is from a position to the goal of a task."""


def attempt(base: Base, task: Task, way: Way, battle: Battle) -> Clear | Move | None:
    mined = paths.mined(base.side, battle)
    if not (task.pull and mined and (task.rushes_mines or _touches(base.at, mined))):
        return None
    here = way(task, base.at)
    if task.rushes_mines:
        return _crossing(base, task, way, base.kind.move + BASE_WIDTH + 1, INCH * base.kind.move, battle)
    if allowed(mines.gap_site, base.id, battle):
        return Clear(base.id) if way(task, _far_side(base.at, mines.gap_site(base.id, battle))) < here else None
    if not task.risks_mines:
        return None
    room = battle.table.standing_room - mined
    is_stuck = all(way(task, at) >= here for at in around(base.at, 2) if at in room)
    enough = 0 if is_stuck and not _has_engineers(base, battle) else _worth_the_risk(base, task, battle)
    return _crossing(base, task, way, _ACROSS, enough, battle)


def _crossing(base: Base, task: Task, way: Way, inches: int, enough: float, battle: Battle) -> Move | None:
    """The best move over mines that ends within so many inches, if it saves enough of the way."""
    here, room = way(task, base.at), battle.table.standing_room - paths.mined(base.side, battle)
    beyond = (at for at in around(base.at, inches) if at in room and here - way(task, at) > enough)
    for at in sorted(beyond, key=lambda at: way(task, at)):
        try:
            if Obstacles.of(battle, base.side).route(base, at).halt:
                return Move(base.id, at)
        except Refusal:
            continue
    return None


def _worth_the_risk(base: Base, task: Task, battle: Battle) -> float:
    """The distance that a crossing must save, to promise more than half a move along this side of the mines."""
    moves = worth(base, battle) * float(ONE_FACE) / task.pull + 0.5
    return INCH * max(base.kind.move, 1) * moves / float(movement.among_mines(movement.CROSSING_THROW, base).chance)


def _has_engineers(base: Base, battle: Battle) -> bool:
    return any(each.kind.arm is Arm.INFANTRY for each in battle.division(base.division))


def _far_side(at: Cell, lane: Area) -> Cell:
    if lane.top <= at.y <= lane.bottom:
        return Cell(lane.right + 1 if at.x < lane.left else lane.left - BASE_WIDTH, at.y)
    return Cell(at.x, lane.bottom + 1 if at.y < lane.top else lane.top - 1)


def _touches(at: Cell, mined: frozenset[Cell]) -> bool:
    return not mined.isdisjoint(around(at, 2))
