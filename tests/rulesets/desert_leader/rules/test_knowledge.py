"""What a view leaves out, and the guesses that fill it in again."""

import pytest
from attrs import evolve, fields_dict

from hc_tui.engine.dice import SeededDice
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.desert_leader.rules import knowledge
from hc_tui.rulesets.desert_leader.rules.battle import Battle
from hc_tui.rulesets.desert_leader.rules.notes import Notes
from hc_tui.rulesets.desert_leader.ruleset import RULESET
from hc_tui.sides import Side
from tests.rulesets.desert_leader.platoon_table import Case, table


def test_only_plots_answers_and_the_march_are_left_off_the_list_of_public_fields():
    assert set(fields_dict(Battle)) - set(knowledge._PUBLIC) == {"plots", "answers", "march"}


@pytest.mark.parametrize("side", [*Side, None])
def test_a_field_is_secret_until_it_is_listed(monkeypatch, side):
    battle = evolve(table(["pz2 8,4"], ["a13 16,4"]).battle, wrecks=(Cell(3, 3),))
    assert RULESET.view(evolve(battle), side).battle.wrecks
    monkeypatch.setattr(knowledge, "_PUBLIC", set(knowledge._PUBLIC) - {"wrecks"})
    assert RULESET.view(battle, side).battle.wrecks == ()


@pytest.mark.parametrize("side", [Side.ALLIES, None])
def test_where_a_unit_that_has_been_stopped_was_going_is_secret(side):
    case = table(["pz2 14,4"], ["2pdr 15,4"]).changed(answers={Side.ALLIES: "ask"}).until("axis", "vehicles")
    near, far = (case.play(f"move x1 {to}").battle for to in ("11,4", "10,4"))
    assert near.now == far.now == "opportunity"
    assert near.march != far.march
    assert RULESET.view(near, side) == RULESET.view(far, side)


def samples(battle, side, number=12):
    return [RULESET.sample_state(RULESET.view(battle, side), SeededDice(seed, "sample")) for seed in range(number)]


def after_plotting(*orders):
    case = table(["pz2 8,4", "battery-10 -"], ["a13 16,4", "a13 16,6"], phase="plot")
    return case.play(*orders).until("axis", "vehicles").battle


@pytest.mark.parametrize("side", [Side.ALLIES, None])
def test_a_sample_owes_nothing_to_the_true_plots_or_answer(side):
    assert samples(after_plotting(), side) == samples(after_plotting("plot x2 16,4", "answer ask"), side)


def test_a_sample_guesses_at_the_enemy_s_secrets_and_keeps_one_s_own():
    battle = after_plotting("plot x2 16,4")
    guesses = samples(battle, Side.ALLIES)
    plots = {(plot.firer, str(plot.at), plot.lands) for guess in guesses for plot in guess.plots}
    assert plots == {("x2", at, 3) for at in ("16,4", "16,6", "24,0")}, "the two tanks, and the spare truck"
    assert len({guess.answer(Side.AXIS) for guess in guesses}) > 1
    assert {guess.plots for guess in samples(battle, Side.AXIS)} == {battle.plots}


def test_a_guessed_plot_lands_at_its_side_s_next_plotting():
    waiting = Case(after_plotting()).until("allies", "vehicles").battle
    due = Case(waiting).until("axis", "plot").battle
    assert (waiting.turn, due.turn) == (2, 3)
    assert {plot.lands for each in (waiting, due) for guess in samples(each, None) for plot in guess.plots} == {3}


def test_a_sample_has_no_plot_for_a_side_that_had_no_target():
    battle = table(["pz2 8,4", "battery-10 -"], ["a13 16,4"]).battle
    assert not any(guess.plots for guess in samples(battle, Side.ALLIES))


@pytest.mark.parametrize("side", [*Side, None])
def test_a_sample_of_a_halted_move_gives_the_same_view_and_plays_to_the_end(side):
    case = table(["pz2 14,4", "battery-10 -"], ["2pdr 15,4"], phase="plot", answer="ask").changed(turns=3)
    halted = case.until("axis", "vehicles").play("move x1 10,4").battle
    assert halted.now == "opportunity"
    for battle in samples(halted, side, 3):
        assert RULESET.view(battle, side) == RULESET.view(halted, side)
        assert battle.answer(Side.ALLIES) == "ask"
        dice = SeededDice(1, "play")
        while not battle.result:
            RULESET.audit(battle, ())
            for order in RULESET.advise(RULESET.view(battle, battle.decider), Notes(), "recruit", dice).orders:
                battle = RULESET.apply(battle, order, dice).state
