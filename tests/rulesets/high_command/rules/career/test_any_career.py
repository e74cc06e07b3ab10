"""Whatever is chosen and however the battles go, each position is sound and can be stored."""

from random import Random

import msgpack
import pytest
from attrs import evolve

from hc_tui.engine.dice import SeededDice
from hc_tui.engine.random_player import random_order
from hc_tui.rulesets.high_command.rules import game
from hc_tui.rulesets.high_command.rules.bases import Status
from hc_tui.rulesets.high_command.rules.battle import Ending, Result
from hc_tui.rulesets.high_command.rules.career import engagement, stops
from hc_tui.rulesets.high_command.ruleset import RULESET
from hc_tui.sides import Side
from hc_tui.storage.codec import Codec
from tests.rulesets.high_command.rules.career.career_table import small
from tests.rulesets.high_command.umpire_table import box

FATES = (Status.EXITED, Status.EXITED, Status.DISPERSED, Status.DESTROYED)


def made_up(state, chance, dice):
    """The game at the stop after its battle. The corps wins most, so that a career goes on."""
    side = state.career.side
    winner = chance.choice((side, side, side, side, side.enemy, None))
    ending = chance.choice((Ending.TIME, Ending.BROKEN_OFF, Ending.CONCEDED)) if winner else Ending.TIME
    result = Result(winner, bool(winner) and chance.random() < 0.5, winner.sign if winner else 0, ending)
    over = evolve(state.battle, result=result, broken_off=winner.enemy if ending is Ending.BROKEN_OFF else None)
    worn = over.with_bases(*(evolve(base, status=chance.choice(FATES)) for base in over.bases.values()))
    career = evolve(state.career, kills={each: chance.randrange(9) for each in over.formations})
    return game.Game(over, career=stops.after_battle(engagement.dispatch(career, worn), career, dice)[0])


def positions(loaded, seed, **options):
    chance, dice, side = Random(seed), SeededDice(seed, ""), list(Side)[seed % 2]
    posting = str(chance.randint(1, len(loaded.scenario.career.postings)))
    state = game.start(loaded.scenario, {"side": side, "posting": posting, **options}, dice).state
    while not state.career.fate:
        yield state
        if state.stop:
            state = RULESET.apply(state, random_order(RULESET.grammar, RULESET.view(state, side), dice), dice).state
        else:
            state = made_up(state, chance, dice)
    yield state


def check_career(loaded, seed, **options):
    codec = Codec(loaded)
    for state in positions(loaded, seed, **options):
        # Reading a state audits it.
        assert codec.state(msgpack.unpackb(msgpack.packb(codec.plain(state)))) == state
    assert state.career.diary


@pytest.mark.parametrize("seed", range(4))
def test_in_a_small_career(seed):
    check_career(small(), seed)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_in_the_shipped_career(seed):
    check_career(box("high-command/career"), seed, length="full")
