"""Take the career of small.toml from stop to stop, with dispatches that are made up and not fought for."""

import tomllib
from functools import cache
from pathlib import Path

from attrs import evolve

from hc_tui.catalog.loading import load_scenario, load_source
from hc_tui.engine.dice import SeededDice
from hc_tui.engine.serialization import structured
from hc_tui.rulesets.high_command.rules import game
from hc_tui.rulesets.high_command.rules.battle import Ending, Result
from hc_tui.rulesets.high_command.rules.career import operations, stops
from hc_tui.rulesets.high_command.rules.career.engagement import Dispatch, Return
from hc_tui.rulesets.high_command.rules.career.state import Stop
from hc_tui.rulesets.high_command.rules.war import Effect
from hc_tui.rulesets.high_command.ruleset import RULESET
from hc_tui.sides import Side
from tests.rulesets.high_command.umpire_table import Case

SMALL = Path(__file__).with_name("small.toml")
FULL = {"hq": 1, "foot": 14}
"""A division with no room for another base."""


class Loaded(SeededDice):
    """Throws give the rolls that are listed, and then 1. Whatever is dealt or picked comes in its own order."""

    def __init__(self, *rolls):
        self.rolls = list(rolls)

    def below(self, limit):
        return 0

    def roll(self, sides=6):
        return self.rolls.pop(0) if self.rolls else 1


@cache
def small():
    """Without the shipped traits and staff cards."""
    own = tomllib.loads(SMALL.read_text("utf-8"))
    return load_source(load_scenario(str(SMALL)).source | {key: own[key] for key in ("traits", "staff_cards")})


def begun(**options):
    return game.start(small().scenario, {key: str(value) for key, value in options.items()}, Loaded()).state


def appointed(**options):
    """At its first choice of operations."""
    career = begun(**options).career
    return choose(career, stops.choices(career)[0])


def choose(career, word, *rolls):
    assert word in stops.choices(career)
    return stops.chosen(word, career, Loaded(*rolls))[0]


def preparing(career=None, **changes):
    """For the first operation on offer, made an even attack by three divisions for no reward unless it is changed."""
    career = career or appointed()
    usual = {"mission": "breakout", "attacks": True, "reward": ""}
    operation = evolve(career.operations[0], **usual | changes)
    return choose(evolve(career, operations=(operation,)), operation.place)


def casualties(destroyed=(), boxed=(), overrun=False, kills=0):
    return Return(destroyed=tuple(destroyed), boxed=tuple(boxed), overrun=overrun, kills=kills)


def fought(career=None, winner="axis", ending="time", bonus=False, rolls=(), staff_cards=(), **returns):
    """The career at its next stop. A division that is not named went through the battle unharmed."""
    career, winner = career or preparing(), winner and Side(winner)
    present = [each.id for each in (*operations.going(career), *career.operation.enemy)]
    assert {*returns} <= {*present}
    dispatch = Dispatch(
        result=Result(winner, bonus, winner.sign if winner else 0, Ending[ending.upper()]),
        turns=6,
        broken_off=winner.enemy if ending == "broken_off" else None,
        returns=dict.fromkeys(present, casualties()) | returns,
        staff_cards=staff_cards,
    )
    return stops.after_battle(dispatch, evolve(career, stop=None), Loaded(*rolls))[0]


def onward(career):
    """To the next choice of operations, with no signal."""
    while career.stop is Stop.PROMOTION:
        career = choose(career, career.offered_traits[0])
    return career


def at_the_set_piece():
    """After two draws."""
    return onward(fought(preparing(onward(fought(winner=None))), winner=None))


def with_war(career, **fields):
    return evolve(career, scenario=evolve(career.scenario, career=evolve(career.war, **fields)))


def with_division(career, division_id, **fields):
    return career.with_division(evolve(career.division(division_id), **fields))


def effect(**fields):
    return structured(fields, Effect)


def at_the_desk(career):
    """For orders that are put to the umpire."""
    return Case(evolve(begun(side=career.side), career=career))


def give(case, *orders, dice=None):
    """Like `play`, for a case that may have no battle."""
    for words in orders:
        order = RULESET.grammar.read(case.view(case.decision.side), words.split())
        case = Case(RULESET.apply(case.game, order, dice or Loaded()).state)
    return case


def ordered(career, *orders):
    return give(at_the_desk(career), *orders).game.career
