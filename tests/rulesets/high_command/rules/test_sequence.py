"""The order of a turn, and the length of a day."""

from fractions import Fraction
from itertools import product

import pytest

from hc_tui.engine.dice import OutOfDice
from hc_tui.rulesets.high_command.rules.battle import Ending
from hc_tui.rulesets.high_command.rules.events import Dusk, HqRecovered, Shot, Struck, TurnBegan
from hc_tui.rulesets.high_command.rules.pages import Rule
from tests.rulesets.high_command.umpire_table import play, refused, table, until


def quiet(**details):
    return table(["foot 2,20"], ["foot 44,20"], phase="movement", **details)


def test_a_turn_is_replacement_movement_enemy_dug_in_fire_and_fire_for_the_axis_and_then_the_allies():
    battle = table(
        ["hq 2,5", "foot 20,5 dug-in", "foot 0,0 dispersed"],
        ["hq 44,5", "foot 24,5 dug-in", "foot 0,0 dispersed"],
        phase="replacement",
    )
    stages = []
    for _ in range(9):
        stages.append(battle.stage)
        battle = play(battle, "end")
    assert stages == [
        (1, "axis", "replacement"),
        (1, "axis", "movement"),
        (1, "allies", "dug-in-fire"),
        (1, "axis", "fire"),
        (1, "allies", "replacement"),
        (1, "allies", "movement"),
        (1, "axis", "dug-in-fire"),
        (1, "allies", "fire"),
        (2, "axis", "replacement"),
    ]


def test_dug_in_fire_comes_before_aircraft_then_own_fire_and_last_of_all_hqs_recover():
    battle = table(["hq 2,5 dispersed", "motorised 20,5"], ["foot 24,5 dug-in"], phase="movement")
    after = play(battle, "strike foot", "end", "fire foot motorised", "fire motorised foot", dice=[2, 2, 2])
    assert [type(event) for event in after.events[1:]] == [Shot, Struck, Shot, HqRecovered, TurnBegan]


def test_phases_with_nothing_to_decide_are_passed_over():
    assert play(quiet(), "end").stage == (1, "allies", "movement")


def test_movement_does_not_end_by_itself_when_the_last_base_has_moved():
    battle = table(["foot 2,12"], ["foot 44,12"], phase="movement", scenario="halfaya-pass")
    assert play(battle, "move foot 4,12").stage == (1, "axis", "movement")


@pytest.mark.parametrize(
    ("phase", "order"),
    [
        ("fire", "move foot 18,5"),
        ("fire", "strike motorised"),
        ("movement", "fire foot motorised"),
        ("movement", "replace recon"),
        ("replacement", "move foot 18,5"),
    ],
)
def test_an_order_waits_for_its_phase(phase, order):
    battle = table(["hq 10,5", "foot 20,5", "recon 0,0 dispersed"], ["motorised 24,5"], phase=phase)
    assert refused(battle, order) == Rule.TURN_SEQUENCE


def test_a_side_gives_no_orders_to_the_enemys_bases():
    assert refused(quiet(), "move foot-2 42,20") == Rule.TURN_SEQUENCE


def test_the_first_nine_turns_are_played_without_a_roll_for_nightfall():
    after = until(quiet(), 9, "allies", "movement")
    assert after.told(Dusk) == []


@pytest.mark.parametrize("turn", [9, 10, 11])
@pytest.mark.parametrize("roll", range(1, 7))
def test_before_each_of_turns_10_to_12_a_five_or_six_ends_the_day(turn, roll):
    after = play(quiet(turn=turn, mover="allies"), "end", dice=[roll])
    if roll >= 5:
        assert (after.result.ending, after.decision.turns) == (Ending.TIME, turn)
    else:
        assert after.stage == (turn + 1, "axis", "movement")


def test_the_day_never_runs_past_turn_12():
    after = play(quiet(turn=12), "end", "end")
    assert (after.result.ending, after.decision.turns) == (Ending.TIME, 12)


def test_a_day_lasts_9_10_11_or_12_turns_in_33_22_15_and_30_percent_of_battles():
    chances = dict.fromkeys(range(9, 13), Fraction(0))
    for rolls in product((1, 3, 5), repeat=3):
        battle, left = quiet(turn=9), list(rolls)
        while not battle.result:
            try:
                battle = play(battle, "end")
            except OutOfDice:
                battle = play(battle, "end", dice=[left.pop()])
        chances[battle.decision.turns] += Fraction(1, 27)
    assert [round(100 * chance) for chance in chances.values()] == [33, 22, 15, 30]


def test_a_turn_limit_shortens_the_day_but_cannot_lengthen_it():
    assert play(quiet(turn=3, turn_limit=3), "end", "end").result.ending is Ending.TIME
    assert play(quiet(turn=12, turn_limit=20), "end", "end").result.ending is Ending.TIME


def test_no_order_is_taken_once_the_battle_is_over():
    over = play(quiet(turn=12), "end", "end")
    assert refused(over, "end") == Rule.VICTORY
    assert over.offered() == set()
