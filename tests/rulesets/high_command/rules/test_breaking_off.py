import pytest
from attrs import evolve

from hc_tui.rulesets.high_command.rules.battle import Ending, Result
from hc_tui.sides import Side
from tests.rulesets.high_command.mission_table import goal, mission, on
from tests.rulesets.high_command.rules.trait_table import grounded, replanned
from tests.rulesets.high_command.umpire_table import allowed, play, refusal, refused, table


def moving(axis=("foot 4,5",), allies=("motorised 44,5",), **position):
    return replanned(table(axis, allies, **{"phase": "movement", "turn": 4} | position), break_off=4, turns=8, dusk=0)


def test_it_needs_a_battle_that_allows_it_and_the_turn_that_is_named():
    assert refused(table(["foot 4,5"], ["motorised 44,5"], phase="movement", turn=9), "break-off") == "breaking-off"
    assert refusal(moving(turn=3), "break-off").reason == "Nobody may break off before turn 4."
    assert allowed(moving(), "break-off")


def test_it_is_done_in_the_movement_phase():
    assert not allowed(moving(allies=["motorised 8,5"], phase="fire"), "break-off")


@pytest.mark.parametrize(("side", "pursuit"), [("axis", (4, "allies")), ("allies", (5, "axis"))])
def test_he_finishes_his_turn_and_the_enemy_has_one_more(side, pursuit):
    leaving = play(moving(mover=side), "break-off")
    assert leaving.stage == (4, side, "movement")
    pursued = play(leaving, "end")
    assert (pursued.result, pursued.stage[:2]) == (None, pursuit)
    assert refused(pursued, "break-off") == "breaking-off"
    result = play(pursued, "end").result
    assert (result.winner, result.decisive, result.ending) == (Side(side).enemy, False, Ending.BROKEN_OFF)


def test_the_first_to_move_is_pursued_in_the_last_turn():
    pursued = play(moving(mover="axis", turn=8), "break-off", "end")
    assert (pursued.result, pursued.stage[:2]) == (None, (8, "allies"))
    assert play(pursued, "end").result.ending is Ending.BROKEN_OFF


@pytest.mark.parametrize("first", list(Side))
def test_it_is_too_late_for_the_second_to_move_in_the_last_turn(first):
    assert allowed(replanned(moving(mover=first.enemy.value, turn=7), first=first), "break-off")
    assert "too late" in refusal(replanned(moving(mover=first.enemy.value, turn=8), first=first), "break-off").reason


def test_night_does_not_fall_before_the_pursuit():
    pursued = play(replanned(moving(mover="allies"), dusk=4), "break-off", "end")
    assert (pursued.result, pursued.stage[:2]) == (None, (5, "axis"))
    assert play(pursued, "end").result.ending is Ending.BROKEN_OFF


def test_it_is_a_defeat_however_far_he_leads():
    case = moving(allies=["motorised 44,5", *["cruiser-tank 40,5 destroyed"] * 5])
    assert play(case, "break-off", "end", "end").result == Result(Side.ALLIES, False, -5, Ending.BROKEN_OFF)


def test_it_does_not_deny_the_enemy_a_decisive_lead():
    case = moving(axis=["foot 4,5", *["german-tank 8,5 destroyed"] * 4])
    assert play(case, "break-off", "end", "end").result == Result(Side.ALLIES, True, -12, Ending.BROKEN_OFF)


def test_to_be_wiped_out_in_the_pursuit_is_still_decisive():
    pursued = play(moving(allies=["motorised 8,5"]), "break-off", "end", "end", "end")
    result = play(pursued, "fire motorised foot", dice=[5, 1]).result
    assert (result.winner, result.decisive, result.ending) == (Side.ALLIES, True, Ending.BROKEN_OFF)


def test_he_can_claim_no_victory_afterwards():
    case = moving(allies=["motorised 44,5", "supply-base 40,5 destroyed"])
    assert allowed(case, "claim")
    assert refused(play(case, "break-off"), "claim") == "breaking-off"


def test_nor_win_by_a_goal():
    case = on(mission([goal("exit")]), ["us-tank 46,3", "us-tank 10,3"], ["foot 24,20"], turn=4)
    result = play(replanned(case, break_off=4), "break-off", "exit us-tank").result
    assert (result.winner, result.ending) == (Side.ALLIES, Ending.BROKEN_OFF)


def test_the_pursuer_who_concedes_has_lost():
    result = play(moving(), "break-off", "end", "concede").result
    assert (result.winner, result.ending) == (Side.AXIS, Ending.CONCEDED)


def test_an_army_that_stands_fast_may_break_off():
    case = grounded(moving())
    case = replanned(case, allies=evolve(case.battle.plan.allies, stands_fast=True))
    assert play(case, "end", "break-off").battle.broken_off is Side.ALLIES
