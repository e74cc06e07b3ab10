"""The chance of winning the whole career, by which the staff weighs every choice."""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from attrs import frozen

from hc_tui.rulesets.high_command.ai.career import forecast
from hc_tui.rulesets.high_command.rules.career import aftermath, effects, operations
from hc_tui.rulesets.high_command.rules.career.operations import USUAL_DIVISIONS
from hc_tui.rulesets.high_command.rules.career.state import Career, Division, Operation
from hc_tui.rulesets.high_command.rules.war import Fixture


@frozen
class Expectations:
    """What the staff takes the rest of a career to be like. The figures are in might."""

    steepness: int = 64
    a_supply: float = 2.0
    """What one buys that lasts."""
    at_the_last: float = 6
    """What it buys for the last battle, when nothing need last."""
    a_promotion: float = 7
    readiness: tuple[float, ...] = (0.7, 0.86, 0.93)
    """The share of their strength that divisions have, if there are three, four or five to take turns."""
    lingering: tuple[float, ...] = (0.65, 0.3)
    """The share of what a division lacks after a battle that it still lacks in each of the next."""
    wear: float = 0.18
    """The share of its might that a battle costs a division."""
    usually_lacking: float = 90
    choice: float = 0.95
    """What a choice of operations leaves of the enemy's strength."""
    an_enemy_trait: float = 0.08
    """As a share of his strength, if each of his divisions has one."""
    bonus: float = 0.5
    """The share of victories that earn it."""


EXPECTED = Expectations()
Chances = Sequence[float]
"""Of winning the career, for each amount of confidence."""


class _Swings(NamedTuple):
    """In confidence."""

    victory: int
    with_bonus: int
    most: int


def outlook(career: Career) -> float:
    """Before an operation has been chosen, it is taken to be a usual one."""
    if career.operation:
        return with_operation(career.operation, operations.going(career), career)
    mights = {each.id: forecast.own_might(each, career) for each in career.corps if not each.away}
    going = [career.division(each) for each in sorted(mights, key=mights.__getitem__)[-USUAL_DIVISIONS:]]
    ours = fsum(mights[each.id] for each in going) + forecast.support(career)
    rate = EXPECTED.at_the_last if career.battle == len(career.fixtures) else EXPECTED.a_supply
    ours += EXPECTED.a_promotion * len(career.promotions) + career.supply * rate
    his_traits = sum(career.scenario.traits[each].worth for each in career.portents.enemy_traits) / 3
    theirs = _enemy(career.fixture, operations.enemy_share(career) + career.portents.enemy + his_traits)
    later = _later(going, career)
    return _weighed(forecast.chance_against(ours, theirs, EXPECTED.steepness), later, later, career)


def with_operation(operation: Operation, going: Sequence[Division], career: Career, with_reward: bool = True) -> float:
    chance, if_lost = forecast.chance(operation, going, career), _later(going, career)
    if not (operation.reward and with_reward):
        return _weighed(chance, if_lost, if_lost, career)
    reward = career.war.rewards[operation.reward].effect
    rewarded = effects.applied(
        reward, next((each.id for each in going if effects.suits(reward, each, career)), ""), career
    )
    windfall = forecast.support(rewarded) - forecast.support(career) - reward.enemy * career.fixture.enemy / 100
    wear = 0 if reward.refills_all else EXPECTED.wear
    if_won = _later([rewarded.division(each.id) for each in going], rewarded, windfall, wear)
    return _weighed(chance, if_won, if_lost, career, reward.confidence)


def _weighed(chance: float, if_won: Chances, if_lost: Chances, career: Career, reward: int = 0) -> float:
    if career.battle == len(career.fixtures):
        return chance
    won = _after_victory(if_won, _swings(career))[min(career.confidence + reward, len(if_won) - 1)]
    lost = if_lost[max(0, career.confidence - aftermath.cost_of_defeat(career.fixture, career.war.rates))]
    return lost + chance * (won - lost)


def _later(going: Sequence[Division], career: Career, windfall: float = 0, wear: float = EXPECTED.wear) -> Chances:
    """From the battle after this one, to which a windfall of might is added."""
    now, fixtures, rates, doctrine = career.battle, career.fixtures, career.war.rates, career.appointment
    traits = {each.id: (*each.traits, doctrine.trait) if doctrine.trait else each.traits for each in career.corps}
    lasting = {each.id: forecast.might(each.establishment, traits[each.id], career) for each in career.corps}
    lacking = fsum(
        lasting[each.id] - (1 - wear) * forecast.might(each.bases, traits[each.id], career) for each in going
    )
    income = aftermath.arrivals(career) + doctrine.each_battle.supply + doctrine.each_victory.supply / 2
    growth = EXPECTED.a_promotion + EXPECTED.a_supply * income
    in_hand = EXPECTED.a_promotion * len(career.promotions) + forecast.AN_AIRCRAFT * doctrine.each_battle.aircraft
    is_next_the_last = now + 1 == len(fixtures) and career.operation
    in_hand += career.supply * (EXPECTED.at_the_last if is_next_the_last else EXPECTED.a_supply)
    fielded, longest_absence = _fielded(list(lasting.values())), max(each.away for each in career.corps)
    his_share, battles = operations.enemy_share(career), []
    for ahead, fixture in enumerate(fixtures[now:], 1):
        if ahead < longest_absence:
            ours = _fielded([lasting[each.id] for each in career.corps if each.away <= ahead])
        else:
            ours = fielded
        ours += in_hand + growth * ahead + windfall * (ahead == 1)
        if ahead <= len(EXPECTED.lingering):
            ours -= EXPECTED.lingering[ahead - 1] * (lacking - EXPECTED.usually_lacking)
        theirs = _enemy(fixture, his_share)
        battles.append(
            (forecast.chance_against(ours, theirs, EXPECTED.steepness), aftermath.cost_of_defeat(fixture, rates))
        )
    return _through(tuple(battles), _swings(career)) if battles else ()


def _enemy(fixture: Fixture, share: float) -> float:
    seasoned = fixture.enemy * share / 100 * (1 + EXPECTED.an_enemy_trait * fixture.seasoning)
    return seasoned * (1 if fixture.set_piece else EXPECTED.choice)


def _fielded(mights: Sequence[float]) -> float:
    return fsum(mights) * USUAL_DIVISIONS / len(mights) * EXPECTED.readiness[len(mights) - USUAL_DIVISIONS]


@lru_cache(maxsize=256)
def _through(battles: tuple[tuple[float, int], ...], swings: _Swings) -> Chances:
    """From the chance of winning each battle that is left, and the cost of losing it."""
    (chance, loss), rest = battles[0], battles[1:]
    if not rest:
        return [0, *[chance] * swings.most]
    later = _through(rest, swings)
    pairs = zip(_after_victory(later, swings)[1:], [*[0] * loss, *later[1:]], strict=False)
    return [0, *[lost + chance * (won - lost) for won, lost in pairs]]


def _after_victory(later: Chances, swings: _Swings) -> list[float]:
    topped = [*later, *[later[-1]] * swings.with_bonus]
    pairs = zip(topped[swings.victory :], topped[swings.with_bonus :], strict=False)
    return [plain + EXPECTED.bonus * (better - plain) for plain, better in pairs]


def _swings(career: Career) -> _Swings:
    rates = career.war.rates
    return _Swings(rates.victory, rates.victory + rates.bonus, career.most_confidence)
