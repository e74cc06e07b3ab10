"""Action points, HQs, movement, facing, digging in, dust, mines and reserves."""

import pytest
from attrs import evolve

from hc_tui.sides import Side
from tests.rulesets.western_desert.hex_table import cells, table


def test_a_phase_has_two_points_a_third_on_3_and_a_fourth_on_4():
    case = table([f"foot 2,{row}" for row in (0, 2, 4, 6, 8)]).play("dig x1", "dig x2")
    assert case.refusal("dig x3") == "action-points"
    case = case.play("push", "dig x3", "push", "dig x4", dice=[3, 4])
    assert (case.refusal("push"), case.refusal("dig x5")) == ("action-points", "action-points")


@pytest.mark.parametrize("dice", [[2], [3, 3]])
def test_a_failed_roll_ends_the_phase(dice):
    orders = ["push", "dig x1", "push"][: 2 * len(dice) - 1]
    battle = table(["foot 2,2"], points=0).play(*orders, dice=dice).battle
    assert (battle.mover, battle.points) == ("allies", 2)


def test_points_are_not_kept_and_none_is_rolled_for_while_one_is_in_hand():
    case = table(["foot 2,2"])
    assert case.refusal("push") == "action-points"
    assert case.play("end", "end").battle.points == 2


@pytest.mark.parametrize(("bound", "may"), [(2, False), (3, True)])
def test_a_surprised_side_cannot_roll(bound, may):
    case = table(["foot 2,2"], points=0, bound=bound)
    plan = case.battle.plan
    assert ("push" in case.changed(plan=evolve(plan, axis=evolve(plan.axis, surprised=2))).words("")) is may


@pytest.mark.parametrize(("kind", "far"), [("foot", 1), ("motorised", 1), ("half-track", 3), ("armoured-car", 4)])
def test_a_unit_alone_goes_as_far_as_its_first_rate(kind, far):
    reach = table([f"{kind} 2,4"]).words("move x1")
    assert (f"{2 + far},4" in reach, f"{3 + far},4" in reach) == (True, False)


@pytest.mark.parametrize(("hq", "far"), [("2,0", "5,4"), ("2,9", "3,4")])
def test_an_hq_within_four_hexes_gives_a_single_unit_its_group_rate(hq, far):
    reach = table(["motorised 2,4", f"foot {hq} hq"]).words("move x1")
    assert max(at for at in reach if at.endswith(",4")) == far


def test_one_point_moves_an_hq_and_its_neighbours_but_not_those_of_a_second_hq():
    case = table(["motorised 2,4 hq", "motorised 3,4 hq", "motorised 2,5", "motorised 4,4"], points=1)
    case = case.play("activate x1", "move x3 5,5", "move x1 2,2", "move x2 4,2")
    assert (case.battle.points, case.refusal("move x4 5,4")) == (0, "action-points")
    assert table(["foot 2,4"]).refusal("activate x1") == "headquarters"


def test_another_action_ends_the_group_move():
    case = table(["foot 2,4 hq", "foot 3,4", "foot 2,8"]).play("activate x1", "dig x3")
    assert case.refusal("move x2 4,4") == "action-points"


def test_a_point_hands_an_hq_over_or_replaces_a_lost_one():
    case = table(["panzer-3 2,4 hq", "foot 2,8"], ["cruiser 4,4"])
    assert case.refusal("replace x2") == "headquarters"
    handed = case.play("transfer x1 x2")
    assert (handed.unit("x1").hq, handed.unit("x2").hq, handed.battle.points) == (False, True, 1)
    replaced = case.play("end", "fire a1 x1", "resolve", "end", "replace x2", dice=[6, 6])
    assert (replaced.unit("x2").hq, replaced.battle.points) == (True, 1)


@pytest.mark.parametrize("terrain", ["town", "wadi", "scrub", "ridge"])
def test_cover_costs_two_but_a_unit_can_always_go_one_hex(terrain):
    wall = {terrain: " ".join(f"3,{row}" for row in range(11))}
    assert "3,4" in table(["foot 2,4"], **wall).words("move x1")
    reach = table(["half-track 2,4"], **wall).words("move x1")
    assert ("4,4" in reach, "5,4" in reach) == (True, False)


def test_a_cliff_is_impassable():
    assert table(["panzer-3 2,4"], cliff="3,4").refusal("move x1 3,4") == "terrain"


def test_a_move_all_by_road_ignores_terrain_and_gains_a_hex():
    road = {"road": "2,4 3,4 5,4 6,4 7,4", "town": "4,4"}
    reach = table(["panzer-3 2,4"], **road).words("move x1")
    assert ("6,4" in reach, "7,4" in reach, "5,5" in reach) == (True, False, False)
    assert "5,4" not in table(["panzer-3 1,4"], **road).words("move x1")


def test_nobody_moves_onto_or_through_another_unit():
    case = table(["m13 2,4", "foot 3,4"])
    assert (case.refusal("move x1 3,4"), case.refusal("move x1 4,4")) == ("movement", "movement")


def test_a_unit_stops_on_coming_next_to_an_enemy_and_may_move_away_again():
    lane = " ".join(f"{x},{y}" for x in range(2, 9) for y in (3, 5) if (x, y) != (4, 3))
    case = table(["armoured-car 2,4"], ["foot 4,3"], cliff=lane)
    # A hidden enemy shortens no offer, but stops the move.
    assert case.play("move x1 5,4").unit("x1").at == (4, 4)
    case = table(["armoured-car 2,4", "foot 5,2"], ["foot 4,3"], cliff=lane)
    assert ("4,4" in case.words("move x1"), "5,4" in case.words("move x1")) == (True, False)
    assert "2,4" in table(["armoured-car 4,4"], ["foot 4,3"], cliff=lane).words("move x1")


def test_a_unit_wheels_for_nothing_after_a_move_and_otherwise_as_its_move():
    case = table(["foot 2,4", "foot 2,8"])
    after = case.play("move x1 3,4", "face x1 north-west")
    assert (after.unit("x1").facing, after.battle.points) == ("north-west", 1)
    after = after.play("face x2 west")
    assert (after.battle.points, after.unit("x2").moved, after.refusal("face x1 east")) == (0, True, "move-and-fire")


@pytest.mark.parametrize(
    ("kind", "may"), [("panzer-3", True), ("armoured-car", True), ("m11", False), ("sp-gun", False)]
)
def test_only_a_turret_both_moves_and_fires_in_either_order(kind, may):
    case = table([f"{kind} 2,4"], ["cruiser 4,4"], points=2)
    assert bool(case.play("move x1 3,4").words("fire")) is may
    assert bool(case.play("fire x1 a1", "resolve", dice=[1, 1]).words("move")) is may


def test_nobody_moves_or_fires_twice_until_its_next_phase():
    case = table(["panzer-3 2,4"], ["cruiser 5,4"]).play("move x1 3,4", "fire x1 a1", "resolve", "push", dice=[1, 1, 6])
    assert (case.refusal("move x1 2,4"), case.refusal("fire x1 a1")) == ("move-and-fire", "move-and-fire")
    assert {"move", "fire"} <= case.play("end", "end").words("")


@pytest.mark.parametrize(("kind", "may"), [("foot", 1), ("at-gun", 1), ("artillery", 1), ("portee", 0), ("l3", 0)])
def test_infantry_towed_guns_and_artillery_dig_in(kind, may):
    assert ("dig" in table([f"{kind} 2,4"]).words("")) == may


def test_digging_takes_the_move_and_lasts_until_the_unit_leaves():
    case = table(["foot 2,4"]).play("dig x1")
    assert case.refusal("move x1 3,4") == "move-and-fire"
    assert case.play("end", "end").unit("x1").dug_in
    assert not case.play("end", "end", "move x1 3,4").unit("x1").dug_in


@pytest.mark.parametrize(("to", "road", "dust"), [("5,4", "", "4,4"), ("3,4", "", ""), ("5,4", "2,4 3,4 4,4", "")])
def test_two_hexes_off_the_road_raise_dust_in_the_last_hex_left(to, road, dust):
    case = table(["panzer-3 2,4"], road=road).play(f"move x1 {to}")
    assert tuple(cloud.at for cloud in case.view("allies").battle.dust) == cells(dust)
    assert case.play("end").battle.dust == case.battle.dust
    assert case.play("end", "end").battle.dust == ()


@pytest.mark.parametrize(("dice", "lost"), [([4, 4], True), ([4, 3], False)])
def test_mines_stop_a_unit_and_attack_its_open_defence_with_2_and_only_a_kill_counts(dice, lost):
    case = table(["panzer-3 2,4"], mines=" ".join(f"3,{row}" for row in range(11)), ridge="3,4")
    assert "4,4" not in case.words("move x1")
    after = case.play("move x1 3,4", dice=dice).unit("x1")
    assert (after.at, after.destroyed) == ((3, 4), lost)


@pytest.mark.parametrize(("die", "left"), [(3, ""), (2, "2,4")])
def test_infantry_in_a_minefield_clears_it_on_3(die, left):
    assert table(["foot 2,4"], mines="2,4").play("clear x1", dice=[die]).battle.mines == cells(left)
    assert table(["panzer-3 2,4"], mines="2,4").refusal("clear x1") == "minefields"


def test_a_point_brings_on_three_reserves_from_their_bound_at_1_for_the_edge_hex():
    forces = ["foot 5,5", *["panzer-3 reserve"] * 4]
    assert table(forces, bound=2).refusal("enter x2 0,4") == "reserves"
    case = table(forces, points=1, scrub="0,4")
    assert ("2,4" in case.words("enter x2"), "3,4" in case.words("enter x2")) == (True, False)
    case = case.play("enter x2 2,4", "enter x3 0,0", "enter x4 0,8")
    assert case.refusal("enter x5 0,2") == "action-points"
    assert len(case.battle.on_map(Side.AXIS)) == 4


def test_a_reserve_s_edge_hex_counts_toward_its_dust():
    case = table(["foot 2,2", "panzer-3 reserve"])
    assert [len(case.play(f"enter x2 {to}").battle.dust) for to in ("0,4", "1,4")] == [0, 1]


@pytest.mark.parametrize("listed", ["group", "turning"])
def test_a_stored_action_that_lists_a_unit_twice_is_refused(listed):
    case = table(["motorised 2,4 hq", "motorised 2,5"]).play("activate x1", "move x1 4,4")
    action = case.battle.action
    forged = case.changed(action=evolve(action, **{listed: getattr(action, listed) * 2}))
    with pytest.raises(ValueError, match="the action"):
        case.ruleset.audit(forged.battle, ())
