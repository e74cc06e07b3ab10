"""Moving or deploying a whole division in its present shape."""

from collections.abc import Iterator
from math import isqrt

from hc_tui.engine.dice import ScriptedDice
from hc_tui.engine.errors import Refusal, allowed
from hc_tui.engine.orders import Group, Move, Place
from hc_tui.geometry.grid import Cell, around, squared, within
from hc_tui.rulesets.high_command.rules import deployment, movement, umpire
from hc_tui.rulesets.high_command.rules.battle import Base, Battle, Phase
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.routes import Obstacles

_SEARCH = 12
"""Inches around its proper place that a base will look for room."""


def marchers(battle: Battle) -> list[Base]:
    if battle.phase is Phase.DEPLOYMENT:
        return [base for base in deployment.deploying(battle) if base.on_table]
    return movement.movers(battle)


def goals(guide: Base, battle: Battle) -> Iterator[Cell]:
    area = deployment.zone(guide.side, battle) if battle.phase is Phase.DEPLOYMENT else battle.table.area
    return (at for at in area.cells() if at != guide.at)


def march(battle: Battle, order: Group) -> tuple[tuple[Move | Place, ...], Battle]:
    """The orders that shift a division as far as its guide goes, and the battle after them. It never crosses mines."""
    guide = _guide(battle, order)
    deploying = battle.phase is Phase.DEPLOYMENT
    to = order.to if deploying else toward(guide.at, order.to, guide.kind.move)
    dx, dy = to.x - guide.at.x, to.y - guide.at.y
    division = [base for base in marchers(battle) if base.division == guide.division]
    given: list[Move | Place] = []
    # The leaders go first, to leave room for those behind.
    for base in sorted(division, key=lambda base: -(base.at.x * dx + 4 * base.at.y * dy)):
        proper = base.at.shifted(dx, dy)
        step = _place_near(base, proper, battle) if deploying else move_near(base, proper, battle)
        if step:
            battle, _ = umpire.rule_on(battle, step, ScriptedDice())
            given.append(step)
    return tuple(given), battle


def toward(start: Cell, goal: Cell, inches: int) -> Cell:
    """The furthest point on the way to `goal` that is within reach."""
    if within(start, goal, inches):
        return goal
    far = isqrt(squared(start, goal) * 100)
    exact = ((goal.x - start.x) * inches * 10 / far + start.x, (goal.y - start.y) * inches * 10 / far + start.y)
    near = around(Cell(round(exact[0]), round(exact[1])), 3)
    return min((at for at in near if within(start, at, inches)), key=lambda at: squared(at, goal), default=start)


def move_near(base: Base, goal: Cell, battle: Battle) -> Move | None:
    """The move without a roll that ends nearest to `goal`, unless standing still is as good."""
    wishes = sorted(around(base.at, base.kind.move), key=lambda to: squared(to, goal))
    to = Obstacles.of(battle, base.side).first_safe(base, wishes)
    return Move(base.id, to) if to else None


def _place_near(base: Base, goal: Cell, battle: Battle) -> Place | None:
    area = deployment.zone(base.side, battle)
    goal = Cell(min(max(goal.x, area.left), area.right - 1), min(max(goal.y, area.top), area.bottom))
    near = around(goal, _SEARCH)
    at = next((at for at in near if at == base.at or allowed(deployment.check_place, base, at, battle)), base.at)
    return Place(base.id, at) if at != base.at else None


def _guide(battle: Battle, order: Group) -> Base:
    umpire.check_phase(battle, Group)
    if battle.phase is Phase.MOVEMENT:
        guide, area = movement.mover_named(order.unit, battle), battle.table.area
    else:
        guide, area = deployment.deployer(order.unit, battle), deployment.zone(battle.mover, battle)
    if not guide.on_table:
        raise Refusal("Place it first.", Rule.SET_UP)
    if order.to == guide.at:
        raise Refusal("It is there already.", Rule.MOVEMENT)
    if not area.holds(order.to):
        raise Refusal(f"That is off {'the table' if area == battle.table.area else 'your set-up zone'}.", Rule.MOVEMENT)
    return guide
