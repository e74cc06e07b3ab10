"""Scores needed on one die."""

from fractions import Fraction

import pytest

from hc_tui.engine.dice import ScriptedDice
from hc_tui.engine.throws import Throw


@pytest.mark.parametrize(("score", "text"), [(1, "1+"), (3, "3+"), (5, "5+"), (6, "6")])
def test_a_throws_chance_is_the_share_of_faces_that_pass_it(score, text):
    throw = Throw.needing(score, because="firing")
    passing = [face for face in range(1, 7) if throw.roll(ScriptedDice([face]), by=None).passed]
    assert passing == list(range(score, 7))
    assert (throw.chance, str(throw)) == (Fraction(len(passing), 6), text)


def test_an_impossible_throw_has_no_chance():
    throw = Throw.impossible(because="no-save")
    assert (throw.possible, throw.chance, str(throw)) == (False, 0, "none")


def test_a_throw_lists_only_the_rules_that_changed_it():
    throw = Throw.needing(6, "save").at_worst(4, "trench").at_worst(5, "idle").easier(1, "cover")
    assert [(step.rule, step.needs) for step in throw.modifiers] == [("save", 6), ("trench", 4), ("cover", 3)]


def test_a_throw_is_never_better_than_certain():
    assert Throw.needing(2, "save").easier(3, "cover").chance == 1
