"""The margin to be expected from a position, and each side's chance of winning."""

from collections.abc import Mapping
from math import erf, fsum, sqrt, tanh

from attrs import frozen

from hc_tui.rulesets.high_command.debrief import weights
from hc_tui.rulesets.high_command.debrief.look_ahead import look_ahead
from hc_tui.rulesets.high_command.debrief.signs import Signs, signs_of
from hc_tui.rulesets.high_command.rules import goals, headquarters, scoring, victory
from hc_tui.rulesets.high_command.rules.battle import FIRING, Battle, Ending, Phase, Result
from hc_tui.rulesets.high_command.rules.plan import Breakout, Objectives, Points
from hc_tui.sides import Side

_MISSION_WON = victory.MISSION_MARGIN + victory.BONUS_MARGIN / 2
_STILL_SHORT = 2 / 3
"""The share of the bases that have yet to break out which never do, when a breakout fails."""


@frozen
class Estimate:
    margin: float
    """The Axis lead."""
    chances: Mapping[Side, float]
    """What is left over is the chance of a draw."""

    @classmethod
    def certain(cls, result: Result) -> "Estimate":
        return cls(result.margin, {side: float(result.winner is side) for side in Side})


def estimate(battle: Battle) -> Estimate:
    """Of a battle that is set up, with a look at the next two turns."""
    if result := decided(battle):
        return Estimate.certain(result)
    if battle.phase is Phase.REPLACEMENT and (boxed := headquarters.dearest_first(battle)):
        battle = headquarters.bring_back(boxed[0].id, battle)[0]
    has_moved = battle.phase in FIRING
    return at_a_glance(battle, has_moved, look_ahead(battle, has_moved, {}).gain)


def at_a_glance(battle: Battle, has_moved: bool = True, gain: float = 0) -> Estimate:
    """Without looking ahead, unless that has been done and gave this `gain`."""
    if result := decided(battle):
        return Estimate.certain(result)
    if loser := battle.broken_off:
        return Estimate(victory.verdict(battle).margin, {loser: 0, loser.enemy: 1})
    battle = goals.note_goals_met(battle)
    return from_signs(signs_of(battle, has_moved, gain), battle)


def decided(battle: Battle) -> Result | None:
    if victory.may_claim(battle):
        return victory.outright(battle.decider, Ending.SUPPLY, battle)
    return battle.result or victory.sudden_end(goals.note_goals_met(battle))


def from_signs(signs: Signs, battle: Battle) -> Estimate:
    """A kind of task that the weights were not fitted to has only those that all tasks share."""
    table, rule, side = weights.WEIGHTS[signs.family], battle.plan.victory, signs.side
    score = fsum(table.get(name, 0) * value for name, value in signs.values.items())
    if isinstance(rule, Points):
        spread = sqrt(weights.DOUBT + weights.DOUBT_A_TURN * signs.turns_left)
        line = rule.victory - 0.5
        return Estimate(score, {each: _normal((each.sign * score - line) / spread) for each in Side})
    drawn = weights.DRAWN if isinstance(rule, Objectives) and len(rule.areas) > 1 else 0
    wins, loses = _logistic(score - drawn), _logistic(-score - drawn)
    if isinstance(rule, Objectives):
        margin = wins - loses
    elif isinstance(rule, Breakout):
        margin = wins - loses * max(1, _STILL_SHORT * (rule.bases - scoring.exited(side, battle)))
    else:
        margin = _MISSION_WON * (wins - loses) + side.sign * scoring.lead(battle)
    return Estimate(side.sign * margin, {side: wins, side.enemy: loses})


def _normal(deviations: float) -> float:
    return (1 + erf(deviations / sqrt(2))) / 2


def _logistic(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2
