"""Melee, both kinds of morale, and victory."""

import pytest

from tests.rulesets.afrika_korps.stand_table import table


def melee(*others):
    return table(["rifles 29,5"], ["rifles 30,5", *others])


def beaten(*dice, case=None):
    """The Allies lose a melee by two men to one."""
    return (case or melee()).turn(dice=[4, 2, *dice])


def test_a_melee_costs_half_the_enemy_s_dice_and_the_worse_hit_side_tests():
    case = beaten(1)
    assert (case.men("x1"), case.men("a1"), [each.side for each in case.told("morale")]) == (5, 4, ["allies"])


def test_the_higher_percentage_tests_and_not_the_higher_number():
    case = table(["rifles 29,5", "rifles 31,5"], ["rifles 30,5"]).turn(dice=[2, 2, 6, 1])
    assert (case.men("x1") + case.men("x2"), case.men("a1")) == (9, 4)
    assert [each.side for each in case.told("morale")] == ["allies"]


def test_on_a_tie_both_test():
    assert len(melee().turn(dice=[2, 2, 1, 1]).told("morale")) == 2


def test_a_melee_goes_on_and_can_be_joined_but_not_left_or_fired_into():
    case = beaten(2, case=table(["rifles 29,5", "rifles 30,8", "hmg 20,5 free"], ["rifles 30,5"]))
    case = case.play("move x1 20,9", "move x2 30,6").firing()
    assert (case.at("x1"), case.at("x2"), case.refusal("fire x3 a1")) == ("29,5", "30,6", "melee")
    assert case.turn(dice=[2, 2, 1, 1]).men("a1") == 2


@pytest.mark.parametrize(
    ("dice", "nerve"),
    [([2], "stands"), ([3], "retreats"), ([4], "retreats"), ([5, 4], "routs"), ([6, 6], "routs"), ([5, 3], "flees")],
)
def test_contact_morale(dice, nerve):
    case = beaten(*dice)
    assert (case.told("morale")[0].nerve, case.status("a1")) == (nerve, "left" if nerve == "flees" else "on-table")


@pytest.mark.parametrize(
    ("dice", "nerve"), [([1], "stands"), ([2], "retreats"), ([3], "retreats"), ([4, 5], "routs"), ([4, 4], "flees")]
)
def test_ordinary_italians_are_one_worse_on_both_rolls(dice, nerve):
    case = melee().commanded("axis", is_shaky=True).turn(dice=[2, 4, *dice])
    assert case.told("morale")[0].nerve == nerve


def test_the_unit_that_tests_is_the_stands_within_three_inches():
    case = beaten(3, case=melee("lmg 33,5", "lmg 34,5"))
    assert [case.stand(name).is_shaken for name in ("a1", "a2", "a3")] == [True, True, False]


def test_a_retreat_is_two_moves_and_one_to_rally_without_moving_or_firing():
    case = beaten(3).turn(moves=2)
    assert (case.at("a1"), case.play("end").refusal("move a1 50,5")) == ("38,5", "contact-morale")
    assert case.firing().play("end").refusal("fire a1 x1") == "fire"
    case = case.turn()
    assert case.at("a1") == "38,5"
    assert case.firing().play("end").allows("fire a1 x1")


def test_a_rout_is_at_double_speed_to_the_baseline_and_two_moves_to_rally():
    case = beaten(5, 4, case=table(["rifles 54,5"], ["rifles 55,5"])).turn()
    assert case.at("a1") == "63,5"
    case = case.turn(moves=2)
    assert (case.at("a1"), case.stand("a1").is_shaken) == ("71,5", True)
    assert not case.turn().stand("a1").is_shaken


def test_a_rout_ends_at_friends_who_are_nearer():
    assert beaten(5, 4, case=melee("lmg 30,10")).turn(moves=2).at("a1") == "30,9"


def test_only_the_men_of_a_gun_run():
    case = beaten(5, 4, case=melee("at-gun 33,5", "pz3 32,5"))
    assert (case.status("a2"), case.men("a2"), case.stand("a3").is_shaken) == ("destroyed", 3, False)


def command(*others, enemy=()):
    return table(["hq 20,2", "rifles 20,5", *others], enemy, move=6)


def test_each_hq_draws_every_six_moves():
    assert not table(["hq 20,2"], move=5).turn().told("card")
    assert not table(["rifles 20,2"], move=6).turn().told("card")
    cards = command(enemy=["hq 60,2"]).turn(dice=[3, 3]).told("card")
    assert [(card.side, card.card) for card in cards] == [("axis", 3), ("allies", 4)]


@pytest.mark.parametrize("state", [{"is_shaky": True}, {"men": 18}])
def test_italians_and_a_command_at_half_strength_draw_one_card_like_any_other(state):
    assert [drawn.card for drawn in command().commanded("axis", **state).turn(dice=[3]).told("card")] == [3]


def test_a_command_with_two_hqs_draws_a_card_for_each_and_obeys_both():
    # With the first card gone from the pack, the seventh that is left is card 8.
    case = command("hq 20,8").turn(dice=[1, 7])
    assert [drawn.card for drawn in case.told("card")] == [1, 8]
    assert case.table.commands["axis"].inspired
    assert case.turn("move x2 70,5").at("x2") == "20,5"


def test_no_card_is_drawn_for_an_hq_that_the_last_card_took_off_the_table():
    case = command("hq 20,8").commanded("axis", men=24).turn(dice=[12])
    assert (len(case.told("card")), case.status("x3")) == (1, "left")


@pytest.mark.parametrize(
    ("card", "columns"),
    [
        (2, [26, 30, 34]),
        *((card, [24, 28, 32]) for card in range(3, 8)),
        (8, [20, 24, 28]),
        (10, [20, 20, 24]),
        (11, [20, 24, 28]),
        (12, [20, 24, 28]),
    ],
)
def test_what_a_card_does_to_an_advance(card, columns):
    case = command().turn(dice=[card])
    assert case.at("x2") == ("16,5" if card >= 11 else "20,5")
    case = case.play("move x2 70,5")
    assert [case.turn(moves=moves).stand("x2").at.x for moves in (1, 2, 3)] == columns


def test_troops_gone_to_ground_may_still_fall_back():
    assert command().turn(dice=[10]).turn("move x2 0,5").at("x2") == "16,5"


def test_low_ammunition_halves_fire_for_two_moves():
    case = command(enemy=["rifles 30,5"]).turn(dice=[9]).play("task x2 fire-at-will")
    assert [case.turn(dice=[2] * moves, moves=moves).men("a1") for moves in (1, 2, 3)] == [5, 4, 2]


def test_inspired_troops_rally_and_test_at_minus_one():
    case = command(enemy=["rifles 21,5"]).turn(dice=[2, 4, 3, 1])
    assert not case.stand("x2").is_shaken
    assert case.turn(dice=[1, 6, 3]).told("morale")[0].nerve == "stands"


@pytest.mark.parametrize(("supplied", "status"), [(True, "left"), (False, "surrendered")])
def test_a_command_at_half_strength_breaks(supplied, status):
    case = command("truck 10,10 +smg").commanded("axis", men=24, supplied=supplied).turn(dice=[12])
    assert {case.status(name) for name in ("x1", "x2", "x3", "x3p1")} == {status}


def test_a_side_with_no_men_left_has_lost():
    case = table(["rifles 0,5 free"], ["lmg 10,5", "truck 60,5"], spares=False).turn(dice=[2])
    assert (case.war.result.winner, case.war.result.ending) == ("axis", "destroyed")


def test_after_the_last_move_losses_decide():
    case = table(["88mm 0,5 free"], ["crusader 30,5"], moves=1)
    assert case.turn(dice=[1, 1, 1]).war.result.winner is None
    result = case.turn(dice=[6, 6, 6, 6]).war.result
    assert (result.winner, result.margin, result.ending) == ("axis", 5, "time")


@pytest.mark.parametrize(
    ("axis", "allies", "winner"),
    [("24,5", "60,5", "axis"), ("23,5", "60,5", None), ("26,5", "35,5", "axis"), ("26,5", "34,5", "allies")],
)
def test_the_nearest_steady_men_within_six_inches_hold_the_objective(axis, allies, winner):
    case = table([f"rifles {axis}"], [f"rifles {allies}"], moves=1, objective="30,5")
    assert case.turn().war.result.winner == winner
