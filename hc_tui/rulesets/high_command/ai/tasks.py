"""What a division or a base can be told to do, and the measures that every kind of plan shares."""

from collections.abc import Sequence

from attrs import evolve, field, frozen

from hc_tui.geometry.grid import Area, Cell, within
from hc_tui.rulesets.high_command.ai.doctrine import Doctrine
from hc_tui.rulesets.high_command.ai.paths import Travel, travel_to_any
from hc_tui.rulesets.high_command.ai.steps import INCH
from hc_tui.rulesets.high_command.rules import goals
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.plan import LONGEST_BATTLE, Breakout, Deed, Goals, Objectives
from hc_tui.rulesets.high_command.rules.table import wholly_in
from hc_tui.sides import Side

AT_HAND = 12
"""Inches within which an enemy can close and shoot in one turn."""
_JOURNEYS = (Deed.REACH, Deed.BURN, Deed.EXIT, Deed.ESCAPE)
_DELAYS = 5
"""Turns that a journey may lose to the enemy and the ground."""
_PATIENCE = 8
"""The turn by which an attacker is twice as eager to close."""


@frozen(kw_only=True)
class Task:
    travel: Travel | None = None
    """The way to its goal."""
    hunts: bool = False
    """Its goal is the handiest enemy, wherever he goes."""
    pull: float = 0
    """The score for a full move toward the goal. With none, it holds its ground."""
    caution: float
    """The share of the danger that it heeds."""
    nerve: float = 1
    """No base gains by stepping forward alone, so an assault is first drawn up with only this share of that."""
    fights: bool = True
    """The goal is an enemy, so a shot is as good as an advance, and the guns hang back."""
    alone: bool = False
    """It goes without regard to its division."""
    risks_mines: bool = True
    rushes_mines: bool = False
    """It tries to cross them as soon as they are within its move."""
    bar: int | None = None
    """A column that it is not to go beyond, so as to stay between the enemy and its own edge."""


IDLE = Task(caution=1)


@frozen
class Tasking:
    task: Task
    errands: dict[str, Task] = field(factory=dict)
    """The bases that have a task of their own."""

    def task_of(self, base: Base) -> Task:
        return self.errands.get(base.id, self.task)


def attacker(battle: Battle) -> Side:
    """The side on which it falls to force a fight."""
    if isinstance(battle.plan.victory, Breakout | Objectives):
        return battle.plan.victory.side
    return battle.setting.attacker or (battle.theatre.attacker if battle.theatre else battle.plan.first)


def centre(bases: Sequence[Base]) -> Cell:
    """The median position, which one straggler cannot drag away."""
    middle = len(bases) // 2
    return Cell(sorted(base.at.x for base in bases)[middle], sorted(base.at.y for base in bases)[middle])


def positions_in(area: Area) -> list[Cell]:
    return [at for at in area.cells() if wholly_in(area, at)]


def attack(quarry: Base, caution: float, battle: Battle, doctrine: Doctrine) -> Task:
    travel = travel_to_any((quarry.at,), quarry.side.enemy, battle, doctrine.mine_toll)
    # Impatience grows with the day, so that no stand-off lasts.
    return Task(travel=travel, pull=doctrine.advance * (_PATIENCE + battle.turn) / _PATIENCE, caution=caution)


def is_at_hand(enemy: Base, battle: Battle) -> bool:
    return not enemy.kind.is_supply and any(
        within(enemy.at, base.at, AT_HAND) for base in battle.on_table(enemy.side.enemy)
    )


def journey(division: Sequence[Base], travel: Travel, battle: Battle, doctrine: Doctrine) -> Task:
    """Get there together, and fight only in passing. In a mission it stops for nothing once time is short."""
    task = Task(travel=travel, pull=doctrine.flight, caution=doctrine.marching_caution, fights=False)
    turns_needed = max(travel[base.at] // (INCH * max(base.kind.move, 1)) for base in division) + _DELAYS
    if isinstance(battle.plan.victory, Goals) and battle.turn + turns_needed >= deadline(division[0].side, battle):
        return evolve(task, pull=doctrine.haste)
    return task


def is_on_a_journey(side: Side, battle: Battle) -> bool:
    """Whether it wins by getting somewhere, and not by standing and fighting."""
    if isinstance(victory := battle.plan.victory, Goals):
        return any(goal.to in _JOURNEYS for goal in goals.aim_of(side, battle).goals)
    return isinstance(victory, Breakout) and victory.side is side


def deadline(side: Side, battle: Battle) -> int:
    """The last turn that it can count on for its goal in hand."""
    goal = goals.goal_in_hand(side, battle)
    return min(filter(None, (goal.by if goal else 0, battle.plan.dusk, battle.last_turn)), default=LONGEST_BATTLE)


def way_to_ground(side: Side, battle: Battle, doctrine: Doctrine) -> Travel:
    """To the nearest of the battle's objectives."""
    ground = [at for area in battle.plan.objectives.values() for at in positions_in(area)]
    return travel_to_any(ground, side, battle, doctrine.mine_toll)
