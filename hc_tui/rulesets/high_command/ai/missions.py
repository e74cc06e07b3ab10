"""Playing a mission by its deeds: pursue the goal in hand, and otherwise thwart the enemy's."""

from collections.abc import Sequence

from attrs import evolve

from hc_tui.geometry.grid import within
from hc_tui.rulesets.high_command.ai import dumps, exits, fighting, objectives
from hc_tui.rulesets.high_command.ai.doctrine import Doctrine
from hc_tui.rulesets.high_command.ai.tasks import AT_HAND, Tasking, centre, deadline, journey, way_to_ground
from hc_tui.rulesets.high_command.rules import goals, victory
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.plan import Deed, Edge, Goal, Goals
from hc_tui.rulesets.high_command.rules.table import wholly_in
from hc_tui.sides import Side

_MINE_TOLL = 10
"""A mission has no turns to spare for waiting under fire at a belt, so it goes much further to get round one."""
_PRESSING, _ON_THE_GROUND, _VITAL = 2, 3, 6
"""Degrees of urgency."""
_TIME_IN_HAND = 8
"""Turns from its deadline at which it begins to take more risks."""
_TO_SPARE = 2
"""It stays for a bonus only with this many times the bases that it must get away."""


def deed_in_hand(side: Side, battle: Battle) -> Deed | None:
    goal = battle.remembered(("goal in hand", side), lambda: goals.goal_in_hand(side, battle))
    return goal.to if goal else None


def is_decided(battle: Battle) -> bool:
    """A mere move can end a mission, and no order may follow it."""
    return isinstance(battle.plan.victory, Goals) and victory.sudden_end(battle) is not None


def mission_tasking(division: Sequence[Base], battle: Battle, doctrine: Doctrine) -> Tasking:
    side, doctrine = division[0].side, _for_a_mission(doctrine, division[0].side, battle)
    goal, theirs = goals.goal_in_hand(side, battle), deed_in_hand(side.enemy, battle)
    ours, is_posted = goal.to if goal else None, battle.formations[division[0].division].posted
    if goal and ours in goals.LEAVING and (battle.turn > goal.after or theirs is None):
        if _stays_to_burn(division, goal, battle):
            return Tasking(dumps.burn(division, battle, doctrine))
        return exits.run(division, battle, doctrine)
    if is_posted and theirs is Deed.HOLD and ours is not Deed.HOLD:
        return objectives.keep(division, battle, doctrine)
    match ours:
        case Deed.HOLD if is_posted or theirs is not Deed.REACH or not _has_besiegers(side, battle):
            return objectives.take(division, battle, doctrine)
        case Deed.REACH:
            return Tasking(journey(division, way_to_ground(side, battle, doctrine), battle, doctrine))
        case Deed.BURN:
            return Tasking(dumps.burn(division, battle, doctrine))
        case Deed.DESTROY:
            return Tasking(fighting.hunt(doctrine))
    return _thwart(theirs if doctrine.thwarts else None, division, battle, doctrine)


def urgency(target: Base, battle: Battle) -> int:
    """How many times its usual worth a target has, for its bearing on either side's goal."""
    if not isinstance(battle.plan.victory, Goals):
        return _PRESSING if any(wholly_in(area, target.at) for area in battle.plan.objectives.values()) else 1
    ours, theirs = deed_in_hand(target.side.enemy, battle), deed_in_hand(target.side, battle)
    if target.kind.is_supply:
        bonus = goals.aim_of(target.side.enemy, battle).bonus
        return _VITAL if ours is Deed.BURN or (bonus and bonus.to is Deed.BURN) else 1
    if Deed.HOLD in (ours, theirs) and target in objectives.on_the_ground(target.side, battle):
        return _ON_THE_GROUND
    return _PRESSING if theirs and not target.kind.is_hq and _is_nearly_there(target, theirs, battle) else 1


def _for_a_mission(doctrine: Doctrine, side: Side, battle: Battle) -> Doctrine:
    """Whoever would lose by waiting has less and less to save his bases for."""
    is_waiting_fatal = isinstance(rule := battle.plan.victory, Goals) and rule.otherwise is side.enemy
    care = min(1, max(deadline(side, battle) - battle.turn, 1) / _TIME_IN_HAND) if is_waiting_fatal else 1
    return evolve(
        doctrine,
        mine_toll=_MINE_TOLL,
        marching_caution=care * doctrine.marching_caution,
        storming_caution=care * doctrine.storming_caution,
    )


def _thwart(deed: Deed | None, division: Sequence[Base], battle: Battle, doctrine: Doctrine) -> Tasking:
    match deed:
        case Deed.HOLD:
            return objectives.keep(division, battle, doctrine)
        case Deed.REACH:
            return objectives.intercept(division, battle, doctrine)
        case Deed.BURN:
            return Tasking(dumps.guard(division, battle, doctrine))
        case Deed.EXIT:
            return Tasking(exits.head_off(division, battle, doctrine))
        case Deed.ESCAPE:
            return Tasking(exits.chase(division, battle, doctrine))
    return Tasking(fighting.fight(division[0].side, battle, doctrine))


def _has_besiegers(side: Side, battle: Battle) -> bool:
    """With those to storm the ground, the rest are free to keep the relief away."""
    return any(battle.formations[base.formation].posted and not base.kind.is_hq for base in battle.troops(side))


def _stays_to_burn(division: Sequence[Base], leaving: Goal, battle: Battle) -> bool:
    """For the bonus, if another dump is at hand and the force is still strong."""
    side, middle = division[0].side, centre(division)
    bonus = goals.aim_of(side, battle).bonus
    if not bonus or bonus.to is not Deed.BURN or goals.is_met(bonus, side, battle):
        return False
    is_strong = len(battle.troops(side)) >= _TO_SPARE * leaving.count
    return is_strong and any(within(middle, dump.at, AT_HAND) for dump in dumps.dumps_of(side.enemy, battle))


def _is_nearly_there(base: Base, deed: Deed, battle: Battle) -> bool:
    """Whether its next move could count toward that deed."""
    stride = base.kind.move
    if deed in goals.LEAVING:
        is_west = goals.way_out(base.side, battle) is Edge.WEST
        return (base.at.x if is_west else battle.table.area.right - base.at.x) <= stride
    if deed is Deed.BURN:
        return any(
            within(base.at, dump.at, stride + base.kind.range) for dump in dumps.dumps_of(base.side.enemy, battle)
        )
    if deed is Deed.REACH and not battle.formations[base.formation].posted:
        return goals.ground(battle).grown(goals.REACH_COLUMNS + stride, goals.REACH_ROWS + stride // 2).holds(base.at)
    return False
