"""The chance of winning the whole career, by which the staff weighs every choice."""

from collections.abc import Sequence
from math import fsum

from hc_tui.rulesets.high_command.ai.career import forecast
from hc_tui.rulesets.high_command.rules.career import aftermath, effects, operations
from hc_tui.rulesets.high_command.rules.career.operations import USUAL_DIVISIONS
from hc_tui.rulesets.high_command.rules.career.state import Career, Division, Operation

_STEEPNESS = 55
_A_SUPPLY, _AT_THE_LAST = 2.4, 4.0
"""The lasting might that one buys, and what it buys for the last battle, when nothing need last."""
_A_PROMOTION = 10
_READINESS = {3: 0.66, 4: 0.84, 5: 0.92}
"""The share of their strength that divisions have, by how many there are to take turns."""
_LINGERING = (0.65, 0.3)
"""The share of what a division lacks after a battle that it still lacks in each of the next."""
_WEAR, _USUALLY_LACKING = 0.18, 50
"""The share of its might that a battle costs a division, and the might that a corps then lacks."""
_CHOICE = 0.95
"""What the choice of operations leaves of the enemy's advantage."""
_BONUS = 0.5
"""The share of victories that earn it."""


def outlook(career: Career) -> float:
    """Before an operation has been chosen, it is taken to be a usual one."""
    if career.operation:
        return with_operation(career.operation, operations.going(career), career)
    present = [each for each in career.corps if not each.away]
    going = sorted(present, key=lambda each: forecast.own_might(each, career))[-USUAL_DIVISIONS:]
    ours = fsum(forecast.own_might(each, career) for each in going) + forecast.support(career)
    ours += _A_PROMOTION * len(career.promotions) + career.supply * _rate(career.battle, career)
    theirs = _enemy(career.battle, career) * (1 + career.portents.enemy / 100)
    theirs *= 1 + sum(career.scenario.traits[each].worth for each in career.portents.enemy_traits) / 100
    later = _later(going, career)
    return _weighed(forecast.chance_against(ours, theirs, _STEEPNESS), later, later, career)


def with_operation(operation: Operation, going: Sequence[Division], career: Career) -> float:
    if_lost = if_won = _later(going, career)
    confidence = 0
    if operation.reward:
        reward = career.war.rewards[operation.reward].effect
        taker = next((each.id for each in going if effects.suits(reward, each, career)), "")
        rewarded = effects.applied(reward, taker, career)
        if_won = _later([rewarded.division(each.id) for each in going], rewarded, _windfall(rewarded, career))
        confidence = reward.confidence
    return _weighed(forecast.chance(operation, going, career), if_won, if_lost, career, confidence)


def _windfall(rewarded: Career, career: Career) -> float:
    """What a reward adds to the next battle alone."""
    weaker = (career.portents.enemy - rewarded.portents.enemy) * career.fixture.enemy / 100
    return forecast.support(rewarded) - forecast.support(career) + weaker


def _weighed(chance: float, if_won: list[float], if_lost: list[float], career: Career, reward: int = 0) -> float:
    if career.battle == len(career.fixtures):
        return chance
    loss = aftermath.cost_of_defeat(career.fixture, career.war.rates)
    return (
        chance * _after_victory(career.confidence + reward, if_won, career)
        + (1 - chance) * if_lost[max(0, career.confidence - loss)]
    )


def _after_victory(confidence: int, later: list[float], career: Career) -> float:
    rates, most = career.war.rates, len(later) - 1
    plain, with_bonus = min(confidence + rates.victory, most), min(confidence + rates.victory + rates.bonus, most)
    return (1 - _BONUS) * later[plain] + _BONUS * later[with_bonus]


def _later(going: Sequence[Division], career: Career, windfall: float = 0) -> list[float]:
    """For each amount of confidence, the chance of winning from the battle after this one."""
    rates, most = career.war.rates, career.most_confidence
    lasting = {each.id: forecast.might(each.establishment, _lasting(each, career), career) for each in career.corps}
    lacking = fsum(
        lasting[each.id] - (1 - _WEAR) * forecast.might(each.bases, _lasting(each, career), career) for each in going
    )
    income = aftermath.arrivals(career) + career.doctrine.each_battle.supply
    chances: list[float] = []
    for number in range(len(career.fixtures), career.battle, -1):
        ahead = number - career.battle
        present = [lasting[each.id] for each in career.corps if each.away <= ahead]
        ours = fsum(present) * USUAL_DIVISIONS / len(present) * _READINESS.get(len(present), 1)
        ours += _A_PROMOTION * (ahead + len(career.promotions)) + windfall * (ahead == 1)
        ours += _A_SUPPLY * income * ahead + career.supply * _rate(number, career)
        if ahead <= len(_LINGERING):
            ours -= _LINGERING[ahead - 1] * (lacking - _USUALLY_LACKING)
        chance = forecast.chance_against(ours, _enemy(number, career), _STEEPNESS)
        if not chances:
            chances = [0, *[chance] * most]
            continue
        loss = aftermath.cost_of_defeat(career.fixtures[number - 1], rates)
        chances = [
            confidence
            and chance * _after_victory(confidence, chances, career) + (1 - chance) * chances[max(0, confidence - loss)]
            for confidence in range(most + 1)
        ]
    return chances


def _lasting(division: Division, career: Career) -> tuple[str, ...]:
    return (*division.traits, career.doctrine.trait) if career.doctrine.trait else division.traits


def _rate(battle: int, career: Career) -> float:
    return _AT_THE_LAST if battle == len(career.fixtures) == career.battle + bool(career.operation) else _A_SUPPLY


def _enemy(battle: int, career: Career) -> float:
    fixture = career.fixtures[battle - 1]
    return fixture.enemy * (1 if fixture.set_piece else _CHOICE)
