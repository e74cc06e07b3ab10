"""What each division is to do this turn, which follows from the victory condition and its posture."""

from collections.abc import Sequence

from attrs import evolve

from hc_tui.rulesets.high_command.ai import exits, fighting, flying_column, missions, objectives
from hc_tui.rulesets.high_command.ai.doctrine import Doctrine
from hc_tui.rulesets.high_command.ai.tasks import Task, Tasking
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.notes import Posture
from hc_tui.rulesets.high_command.rules.plan import Breakout, Goals, Objectives, Points
from hc_tui.sides import Side

_TEMPERS = {
    # What each multiplies the pull, the caution and the nerve by.
    Posture.ASSAULT: (1.5, 0.55, 0.2),
    Posture.WARY: (0.3, 1.8, 1),
    Posture.STAND: (0, 1, 1),
}


def suits(posture: Posture, side: Side, battle: Battle) -> bool:
    """Only a battle for points leaves a division free to choose where it goes."""
    if posture is Posture.USUAL or posture in _TEMPERS:
        return True
    return isinstance(battle.plan.victory, Points) and bool(fighting.goals_of(posture, side, battle))


def sequel(posture: Posture) -> Posture:
    """A temper is for one turn, but a division keeps on to where it was sent."""
    return Posture.USUAL if posture in _TEMPERS else posture


def tasking(division: Sequence[Base], posture: Posture, battle: Battle, doctrine: Doctrine) -> Tasking:
    """A flying column goes its own way, whatever its division does."""
    own = _in_posture(division, posture, battle, doctrine)
    return Tasking(own.task, own.errands | flying_column.errands(division, battle, doctrine))


def _in_posture(division: Sequence[Base], posture: Posture, battle: Battle, doctrine: Doctrine) -> Tasking:
    if sequel(posture) is not Posture.USUAL:
        return fighting.sortie(division, posture, battle, doctrine)
    usual, (pull, caution, nerve) = _usual(division, battle, doctrine), _TEMPERS.get(posture, (1, 1, 1))

    def tempered(task: Task) -> Task:
        return evolve(task, pull=pull * task.pull, caution=caution * task.caution, nerve=nerve)

    return Tasking(tempered(usual.task), {name: tempered(task) for name, task in usual.errands.items()})


def _usual(division: Sequence[Base], battle: Battle, doctrine: Doctrine) -> Tasking:
    side = division[0].side
    match battle.plan.victory:
        case Points():
            return Tasking(fighting.fight(side, battle, doctrine), fighting.raids(division, battle, doctrine))
        case Goals():
            return missions.mission_tasking(division, battle, doctrine)
        case Breakout() as breakout if breakout.side is side:
            return exits.run(division, battle, doctrine)
        case Breakout():
            return Tasking(exits.head_off(division, battle, doctrine))
        case Objectives() as victory:
            errands = objectives.errands(side, victory, battle, doctrine)
            if victory.side is side:
                return Tasking(objectives.storm(division, battle, doctrine), errands)
            return Tasking(objectives.stand_by(side, battle, doctrine), errands)
