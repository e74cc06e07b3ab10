"""One career under a policy, with its battles either fought or drawn from the fitted model."""

import json
from collections import Counter
from math import exp
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from hc_tui.engine.dice import SeededDice
from hc_tui.engine.errors import allowed
from hc_tui.engine.orders import End
from hc_tui.match.play import Play
from hc_tui.rulesets.high_command.ai.career import counsel, forecast, retreat
from hc_tui.rulesets.high_command.rules.battle import Ending, Result
from hc_tui.rulesets.high_command.rules.career import operations, quartermaster, stops
from hc_tui.rulesets.high_command.rules.career.engagement import Dispatch, Return
from hc_tui.rulesets.high_command.rules.career.orders import Buy, Send
from hc_tui.rulesets.high_command.rules.career.state import Finish, Stop, Ware
from hc_tui.rulesets.high_command.rules.forces import Choose
from tests.bench.career.trials import fought
from tests.games import shipped_scenario

FITTED = json.loads(Path(__file__).with_name("fitted.json").read_text())


class Terms(NamedTuple):
    side: str
    policy: str = "staff"
    level: str = "veteran"
    """Who fights the corps' battles."""
    length: str = "full"
    posting: int = 1
    is_real: bool = False


class Run(NamedTuple):
    won: bool
    command: str
    results: list[bool]
    chances: list[float]
    """The staff's odds on each battle."""
    bases: list[tuple[int, int]]
    offered: Counter
    taken: Counter
    battles: list[dict]
    """Those that were really fought, as the trials give them."""


def at_random(career, dice):
    """It sends any divisions, and then buys any one thing or nothing, until it is nothing."""
    if career.stop is not Stop.PREPARATION:
        return [Choose(dice.pick(stops.choices(career)))]
    offers = quartermaster.on_offer(career)
    affordable = [Buy(word) for word, offer in offers.items() if allowed(quartermaster.check_buying, offer, career)]
    if (order := dice.pick([*affordable, End()])) != End():
        return [order]
    resting = career.roster[len(operations.going(career)) :]
    return [*(Send(each) for each in resting if dice.below(len(career.roster)) >= len(resting)), order]


def _operation_by(merit):
    def policy(career, _dice):
        return [Choose(max(career.operations, key=lambda each: merit(each, career)).place)] if career.operations else []

    return policy


def _odds(operation, career):
    return forecast.chance(operation, counsel.best_divisions(operation, career), career)


def _always_rest(career, _dice):
    return [Choose(stops.REST)] if career.stop is Stop.OPERATION and operations.may_rest(career) else []


def _never_rest(career, dice):
    return _operation_by(_odds)(career, dice) if counsel.at_a_stop(career) == Choose(stops.REST) else []


def _spend_all(career, _dice):
    if career.stop is not Stop.PREPARATION or counsel.at_a_stop(career) != End():
        return []
    offers = quartermaster.on_offer(career)
    return [Buy(word) for word, offer in offers.items() if allowed(quartermaster.check_buying, offer, career)][:1]


def _never_spend(career, _dice):
    return [End()] if isinstance(counsel.at_a_stop(career), Buy) else []


POLICIES = {
    # Where one gives no order, the staff does.
    "staff": lambda *_: [],
    "random": at_random,
    "easiest fight": _operation_by(_odds),
    "best reward": _operation_by(lambda operation, _: operation.stakes),
    "always rest": _always_rest,
    "never rest": _never_rest,
    "spend all": _spend_all,
    "never spend": _never_spend,
}


def run(terms, seed):
    """The commands take turns, so that each is measured."""
    options = {"side": terms.side, "length": terms.length, "posting": str(terms.posting)}
    play, whim = Play.opening(shipped_scenario("career"), options, seed), SeededDice(seed, "whim")
    commands = stops.choices(play.position.state.career)
    play.apply(Choose(commands[seed % len(commands)]))
    chances, bases, battles, offered, taken = [], [], [], Counter(), Counter()
    while not (career := play.position.state.career).fate:
        for order in POLICIES[terms.policy](career, whim) or [counsel.at_a_stop(career)]:
            career = play.position.state.career
            if order != End():
                play.apply(order)
                _count(order, career, play.position.state.career, offered, taken)
                continue
            going = operations.going(career)
            chances.append(forecast.chance(career.operation, going, career))
            bases.append(tuple(sum(each.size for each in force) for force in (going, career.operation.enemy)))
            if terms.is_real:
                battles.append(fought(play, terms.level))
            else:
                _draw(play, terms.level, chances[-1], whim)
        play.acts.clear()
    results = [entry.result.winner is career.side for entry in career.diary]
    return Run(career.fate is Finish.WON, career.command, results, chances, bases, offered, taken, battles)


def _count(order, before, after, offered, taken):
    match order:
        case Choose(word) if before.stop is Stop.PROMOTION:
            offered.update(("trait", each) for each in before.offered_traits)
            taken["trait", word] += 1
        case Choose(word) if before.stop is Stop.SIGNAL:
            offered["signal", before.signal] += 1
            taken["signal", before.signal] += word == stops.choices(before)[0]
        case Choose(word):
            offered.update(
                ("operation", str(each.stakes)) for each in before.operations if not before.fixture.set_piece
            )
            offered["operation", stops.REST] += operations.may_rest(before)
            if word == stops.REST or not before.fixture.set_piece:
                taken["operation", str(after.operation.stakes) if after.operation else word] += 1
            if after.operation:
                offered.update(_ware(offer) for offer in quartermaster.on_offer(after).values())
        case Buy(word):
            taken[_ware(quartermaster.on_offer(before)[word])] += 1


def _ware(offer):
    return "card" if offer.ware is Ware.STAFF_CARD else "purchase", offer.id


def _draw(play, level, chance, dice):
    """Every staff card is played, as nearly all are."""
    career = play.position.state.career
    operation, side = career.operation, career.side
    odds = chance / (1 - chance) * exp(FITTED["recruit"] * (level == "recruit"))
    winner = side if _happens(odds / (1 + odds), dice) else side.enemy
    usual, returns = {}, {}
    for whose, force in ((side, operations.going(career)), (side.enemy, operation.enemy)):
        part = "attack" if operation.attacks == (whose is side) else "defend"
        usual[whose] = FITTED["aftermaths"][f"{operation.mission} {part} {'won' if whose is winner else 'lost'}"]
        returns |= {each.id: _return(each, usual[whose], career, dice) for each in force}
    breaks_off = retreat.would_consider_it(winner.enemy, career) and _happens(usual[winner]["broken_off"], dice)
    result = Result(
        winner, _happens(usual[winner]["bonus"], dice), winner.sign, Ending.BROKEN_OFF if breaks_off else Ending.TIME
    )
    dispatch = Dispatch(
        result=result, turns=0, broken_off=winner.enemy if breaks_off else None, returns=returns, staff_cards=()
    )
    career, _ = stops.after_battle(dispatch, evolve(career, stop=None), dice)
    play.position = evolve(play.position, state=evolve(play.position.state, career=career))


def _return(division, usual, career, dice):
    troops = [kind for kind in Counter(division.bases).elements() if not career.scenario.units[kind].is_hq]
    fates = [(kind, dice.below(1000) / 1000) for kind in troops]
    return Return(
        destroyed=tuple(kind for kind, fate in fates if fate < usual["destroyed"]),
        boxed=tuple(kind for kind, fate in fates if 0 <= fate - usual["destroyed"] < usual["boxed"]),
        overrun=_happens(usual["overrun"], dice),
        kills=dice.below(round(forecast.might(division.bases, division.traits, career)) // 10 + 1),
    )


def _happens(chance, dice):
    return dice.below(10_000) < 10_000 * chance
