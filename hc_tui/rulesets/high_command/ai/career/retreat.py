"""When a battle is past winning, and what is in the box is worth the disgrace of leaving."""

from hc_tui.rulesets.high_command.ai.daylight import turns_left
from hc_tui.rulesets.high_command.ai.worth import strength
from hc_tui.rulesets.high_command.rules import goals, victory
from hc_tui.rulesets.high_command.rules.bases import Status
from hc_tui.rulesets.high_command.rules.battle import Battle, Phase
from hc_tui.rulesets.high_command.rules.career.aftermath import cost_of_defeat
from hc_tui.rulesets.high_command.rules.career.state import Career
from hc_tui.rulesets.high_command.rules.reinforcements import awaited
from hc_tui.sides import Side

_HOPELESS = 0.3
"""The share of the enemy's strength below which a side that has yet to win will not."""
_WORTH_SAVING = 8
"""Bases in the box."""
_LASTING_OUT = 3
"""Turns that a side may hope to hang on for, if time is on its side."""


def should_break_off(career: Career, battle: Battle) -> bool:
    side = battle.mover
    if battle.phase is not Phase.MOVEMENT or battle.acted or not victory.may_break_off(battle):
        return False
    if not would_consider_it(side, career):
        return False
    if sum(base.status is Status.DISPERSED for base in battle.bases_of(side)) < _WORTH_SAVING:
        return False
    if victory.verdict(battle).winner is side and turns_left(battle.half_turn, battle) <= _LASTING_OUT:
        return False
    is_leaving = goals.way_out(side, battle) and goals.goal_in_hand(side, battle)
    return not is_leaving and _strength(side, battle) < _HOPELESS * _strength(side.enemy, battle)


def would_consider_it(side: Side, career: Career) -> bool:
    """Not in the last battle, nor unless the corps would have confidence left for another defeat."""
    rates = career.war.rates
    can_bear_it = career.confidence > rates.defeat + cost_of_defeat(career.fixture, rates, is_given_up=True)
    return career.battle < len(career.fixtures) and (side is not career.side or can_bear_it)


def _strength(side: Side, battle: Battle) -> int:
    return sum(strength(base.kind) for base in (*battle.troops(side), *awaited(side, battle)))
