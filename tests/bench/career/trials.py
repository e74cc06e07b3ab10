"""Battles between veterans with armies made up at random, for the model of a battle to be fitted to."""

import argparse
import json
from functools import partial

from attrs import evolve

from hc_tui.cli.progress import with_progress
from hc_tui.engine.dice import SeededDice
from hc_tui.engine.orders import End
from hc_tui.match.play import Play
from hc_tui.rulesets.high_command.rules.career import divisions, enemy, engagement, operations, stops
from hc_tui.rulesets.high_command.rules.career.state import Operation, Portents, Stop
from hc_tui.sides import Side
from hc_tui.simulate.parallel import in_parallel
from tests.games import shipped_scenario

FIRST_SEED = 500_000
TRAITS_A_SIDE = 3
"""Every division of a side has the same, so that they tell."""


def made_up(career, dice):
    """A career that is about to fight, at any date, with any mission and a corps of any make-up."""
    war, scenario = career.war, career.scenario
    month = dice.pick(career.fixtures).month
    lengths = {"full": evolve(war.lengths["full"], battles=(evolve(career.fixture, month=month),) * 2)}
    career = evolve(career, scenario=evolve(scenario, career=evolve(war, lengths=lengths)))
    career = stops.appointed(dice.pick(stops.choices(career)), career)
    pool = [key for key, each in war.divisions.items() if each.suits(career.side, month)]
    corps = tuple(_varied(divisions.raised(each, career), career, dice) for each in dice.deal(pool, 3))
    mission, attacks = dice.pick(list(war.rates.missions)), bool(dice.below(2))
    ours, theirs = (scenario.missions[mission].role(each) for each in (attacks, not attacks))
    even = war.rates.missions[mission].even
    budget = sum(divisions.might(each.bases, career) for each in corps[: operations.divisions_for(ours)])
    budget = (budget * 100 // even if attacks else budget * even // 100) * (70 + dice.below(66)) // 100
    given = [trait.id for trait in scenario.traits.values() if trait.id not in scenario.staff_cards]
    own_traits, enemy_traits = (tuple(dice.deal(given, TRAITS_A_SIDE)) for _ in Side)
    own_cards, enemy_cards = (tuple(dice.deal(scenario.staff_cards, 1 + dice.below(3))) for _ in Side)
    operation = Operation(
        place=dice.pick(list(scenario.places)),
        mission=mission,
        attacks=attacks,
        enemy=enemy.drawn(budget, len(theirs.forces), enemy.mustered(career, dice), dice),
        enemy_cards=enemy_cards,
    )
    return evolve(
        enemy.mustered(career, dice),
        corps=corps,
        stop=Stop.PREPARATION,
        operation=operation,
        roster=tuple(each.id for each in corps),
        staff_cards=own_cards,
        portents=Portents(aircraft=dice.below(4), traits=own_traits, enemy_traits=enemy_traits),
    )


def _varied(division, career, dice):
    for purchase in dice.deal(career.war.purchases.values(), 3):
        if purchase.side in (None, career.side):
            division = divisions.upgraded(
                divisions.with_more(division, purchase.effect.attaches), purchase.effect.upgrades
            )
    return divisions.thinned(division, dice.below(5), career.scenario)


def trial(level, seed):
    dice = SeededDice(seed, "trial")
    play = Play.opening(shipped_scenario("career"), {"side": dice.pick(list(Side)), "length": "full"}, seed)
    career = made_up(play.position.state.career, dice)
    play.position = evolve(play.position, state=evolve(play.position.state, career=career))
    return fought(play, level)


def fought(play, level):
    """Fight the battle that is being prepared, and give what the model is fitted to."""
    career = play.position.state.career
    play.apply(End())
    while not ((game := play.position.state).stop or game.career.fate):
        before = game.career
        play.advise(level if play.decision.side is career.side else "veteran")
    battle = game.battle if game.career.fate else game.last_battle
    dispatch, operation = engagement.dispatch(before, battle), career.operation
    ours = [(each, engagement.own_traits(each, career)) for each in operations.going(career)]
    theirs = [(each, engagement.enemy_traits(each, career)) for each in operation.enemy]
    return {
        "level": level,
        "mission": operation.mission,
        "place": operation.place,
        "side": career.side,
        "battle": career.battle,
        "manner": enemy.general(career).manner,
        "attacks": operation.attacks,
        "won": dispatch.result.winner is career.side,
        "bonus": dispatch.result.decisive,
        "ending": dispatch.result.ending,
        "ours": _army(ours, career.staff_cards, career.portents.aircraft, dispatch),
        "theirs": _army(theirs, operation.enemy_cards, 0, dispatch),
        "unplayed": [card for cards in battle.staff_cards.values() for card in cards],
    }


def _army(with_traits, cards, aircraft, dispatch):
    def division(each, traits):
        own = dispatch.returns[each.id]
        losses = {"destroyed": len(own.destroyed), "boxed": len(own.boxed), "overrun": own.overrun}
        return {"bases": each.bases, "traits": traits, **losses}

    return {"divisions": [division(*each) for each in with_traits], "cards": cards, "aircraft": aircraft}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.career.trials", description=__doc__)
    parser.add_argument("file", help="a line of JSON is added to it for each battle")
    parser.add_argument("--battles", type=int, default=2000, help="%(default)s by default")
    parser.add_argument("--level", default="veteran", help="who fights for the corps")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="the first seed")
    parser.add_argument("--jobs", type=int, help="processes; one a core by default")
    asked = parser.parse_args()
    seeds = range(asked.seed, asked.seed + asked.battles)
    with open(asked.file, "a", encoding="utf-8") as file:  # noqa: PTH123
        for row in with_progress(in_parallel(partial(trial, asked.level), seeds, asked.jobs), len(seeds)):
            print(json.dumps(row), file=file, flush=True)


if __name__ == "__main__":
    main()
