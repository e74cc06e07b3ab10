"""Answering one question about a battle."""

from hc_tui.engine.debrief import Evidence, Finding, Mistake, Topic
from hc_tui.rulesets.high_command.ai import forming_up, minelaying
from hc_tui.rulesets.high_command.ai.siting import once_set_up
from hc_tui.rulesets.high_command.debrief import lapses, moves
from hc_tui.rulesets.high_command.debrief.estimate import Estimate, estimate
from hc_tui.rulesets.high_command.debrief.luck import luck
from hc_tui.rulesets.high_command.debrief.services import in_battle
from hc_tui.rulesets.high_command.rules import headquarters, sequence, victory
from hc_tui.rulesets.high_command.rules.battle import FIRING, SETTING_UP, Battle, Phase


def answer(evidence: Evidence) -> Finding:
    side, battle = evidence.side, evidence.opening.battle
    match evidence.topic:
        case Topic.CHANCE:
            return Finding(_once_set_up(battle).chances[side])
        case Topic.ARMIES:
            return Finding(side.sign * _once_set_up(battle).margin)
    dice = 0 if battle.phase in SETTING_UP else luck(battle, in_battle(evidence.events))
    return Finding(side.sign * dice, _mistake(evidence) if battle.decider is side and evidence.orders else None)


def _mistake(evidence: Evidence) -> Mistake | None:
    opening, closing, orders = evidence.opening.battle, evidence.closing.battle, evidence.orders
    happened, last = in_battle(evidence.events), orders[-1]
    if last == victory.CONCEDE.word:
        return None if closing.phase in SETTING_UP else lapses.judge_giving_up(closing, last)
    if opening.phase in FIRING:
        return lapses.judge_fire(opening, closing, orders, happened)
    if opening.phase is Phase.REPLACEMENT:
        return (
            lapses.judge_replacement(opening, orders)
            if last.startswith((sequence.END.word, headquarters.REPLACE.word))
            else None
        )
    # A phase that was not ended was won, claimed or resigned.
    if last != sequence.END.word or closing.broken_off:
        return None
    if opening.phase is Phase.MOVEMENT:
        return moves.judge_movement(opening, closing, orders, happened)
    return moves.judge_deployment(opening, closing, orders) if opening.phase is Phase.DEPLOYMENT else None


def _once_set_up(battle: Battle) -> Estimate:
    """Any of the set-up that is still to do is done as the staffs would propose."""
    if battle.phase in SETTING_UP:
        propose = minelaying.minefields if battle.phase is Phase.MINES else forming_up.deployment_orders
        battle = once_set_up(propose(battle), battle)
    return estimate(battle)
