"""The enemy: his general of the day, his lasting divisions, and those that he brings to a battle."""

from attrs import evolve

from hc_tui.engine.dice import Dice
from hc_tui.rulesets.high_command.rules.career import divisions, promotions
from hc_tui.rulesets.high_command.rules.career.state import Career, Division
from hc_tui.rulesets.high_command.rules.war import General

MOST_IN_BATTLE = 6


def general(career: Career, month: str = "") -> General:
    month = month or career.fixture.month
    return next(each for each in career.war.generals.values() if each.suits(career.side.enemy, month))


def mustered(career: Career, dice: Dice) -> Career:
    """With the divisions that he has in this month. Those that he had before are as he left them."""
    known = {each.id: each for each in career.enemy}
    serving = (key for key, each in career.war.divisions.items() if each.suits(career.side.enemy, career.fixture.month))
    return evolve(
        career, enemy=tuple(_seasoned(known.get(key) or divisions.raised(key, career), career, dice) for key in serving)
    )


def promoted(division: Division, career: Career, dice: Dice) -> Division:
    traits = promotions.open_to(division, career)
    return promotions.promoted(division, dice.pick(traits)) if traits else division


def drawn(budget: int, fewest: int, career: Career, dice: Dice) -> tuple[Division, ...]:
    """The budget is for divisions at full strength, so what they have lost in earlier battles is lost to him."""
    force: list[Division] = []
    for division in dice.deal(career.enemy, MOST_IN_BATTLE):
        if len(force) < fewest or _might(force, career) < budget:
            force.append(divisions.refilled(division))
    while _might(force, career) > budget and (large := [each for each in force if each.size > divisions.CADRE]):
        fullest = max(large, key=lambda each: 1000 * each.size // (each.size + each.missing))
        force[force.index(fullest)] = divisions.thinned(fullest, 1, career.scenario)
    scarred = {each.id: each for each in career.enemy}
    return tuple(_scarred(each, scarred[each.id].missing, career) for each in force)


def _scarred(division: Division, missing: int, career: Career) -> Division:
    """What was cut to fit the budget is no part of its establishment today."""
    return divisions.thinned(evolve(division, establishment=division.bases), missing, career.scenario)


def _might(force: list[Division], career: Career) -> int:
    return sum(divisions.might(each.bases, career) for each in force)


def _seasoned(division: Division, career: Career, dice: Dice) -> Division:
    fewest = career.fixture.seasoning + sum(posting.enemy_traits for posting in career.hardships)
    for _ in range(fewest - len(division.traits)):
        division = promoted(division, career, dice)
    return division
