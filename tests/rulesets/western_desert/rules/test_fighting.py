"""Attacks, retreats, advances, artillery, smoke, aircraft and victory."""

import pytest

from hc_tui.rulesets.western_desert.ruleset import RULESET
from hc_tui.sides import Side
from tests.rulesets.western_desert.hex_table import cells, table

TANKS = ["panzer-3 3,4", "panzer-3 3,3", "panzer-3 3,5", "panzer-3 4,2", "panzer-3 4,6"]


@pytest.mark.parametrize(("dice", "fate"), [([4, 4], "destroyed"), ([4, 3], "shaken"), ([3, 3], "unharmed")])
def test_two_dice_and_the_attack_quantity_destroy_at_the_defence_and_shake_one_short(dice, fate):
    case = table(["panzer-3 2,4"], ["cruiser 4,4"]).play("fire x1 a1", "resolve", dice=dice)
    assert (next(event.fate for event in case.events if event.kind == "attacked"), case.battle.points) == (fate, 1)


@pytest.mark.parametrize(("firers", "needs"), [(1, 11), (2, 10), (4, 8), (5, 8)])
def test_each_firer_adds_one_up_to_four(firers, needs):
    case = table(TANKS, ["matilda 5,4"], ridge="3,4 3,3 3,5 4,2 4,6")
    assert case.needs("a1", *(f"x{n + 1}" for n in range(firers))) == needs


def test_a_natural_2_always_fails_and_a_natural_12_always_kills():
    easy = table(TANKS[:4], ["l3 5,4 east"], ridge="3,4 3,3 3,5 4,2")
    easy = easy.play(*(f"fire x{n} a1" for n in (1, 2, 3, 4)), "resolve", dice=[1, 1])
    assert (easy.unit("a1").destroyed, easy.unit("a1").at, easy.battle.retreat) == (False, (5, 4), None)
    hard = table(["l3 4,4"], ["matilda 5,4"], ridge="5,4")
    assert hard.needs("a1", "x1") == 13
    assert hard.play("fire x1 a1", "resolve", dice=[6, 6]).unit("a1").destroyed


@pytest.mark.parametrize(
    ("firer", "target", "ground", "needs"),
    [
        ("panzer-3", "foot", "desert", 6),
        ("panzer-3", "foot", "scrub", 9),
        ("panzer-3", "foot", "wadi", 9),
        ("panzer-3", "foot", "ridge", 9),
        ("panzer-3", "foot", "town", 10),
        ("foot", "foot", "town", 9),
        ("panzer-3", "cruiser", "scrub", 8),
        ("panzer-3", "cruiser", "ridge", 9),
        ("panzer-3", "cruiser", "town", 9),
        ("88mm", "matilda", "desert", 10),
        ("88mm", "foot", "desert", 6),
        ("panzer-4", "foot", "desert", 5),
        ("panzer-4", "cruiser", "desert", 8),
        ("foot", "matilda", "desert", 12),
        ("foot", "cruiser", "ridge", 9),
        ("foot", "motorised", "scrub", 9),
    ],
)
def test_the_score_needed_follows_the_units_and_the_ground(firer, target, ground, needs):
    assert table([f"{firer} 3,4"], [f"{target} 4,4"], **{ground: "4,4"}).needs("a1", "x1") == needs


@pytest.mark.parametrize(("place", "needs"), [("3,4", 8), ("5,2 south-east", 8), ("6,4 west", 7)])
def test_a_firer_behind_the_dividing_line_adds_one(place, needs):
    assert table([f"panzer-3 {place}"], ["cruiser 5,4"]).needs("a1", "x1") == needs


@pytest.mark.parametrize(("start", "needs"), [("08:00", 8), ("21:00", 9)])
def test_at_night_each_hex_beyond_the_first_adds_to_the_defence(start, needs):
    assert table(["panzer-3 3,4"], ["cruiser 5,4"], start=start).needs("a1", "x1") == needs


def test_night_adds_at_most_three():
    assert table(["artillery 0,4", "foot 7,4 hq"], ["foot 8,4"], start="21:00").needs("a1", "x1") == 7 - 1 + 3


@pytest.mark.parametrize(
    ("firer", "ground", "rule"),
    [
        ("m13 2,4", {}, "combat"),
        ("foot 3,4", {"ridge": "3,4"}, "combat"),
        ("panzer-3 3,4 west", {}, "facing"),
        ("panzer-3 3,4", {"wadi": "3,4"}, "terrain"),
        ("panzer-3 3,4", {"wadi": "5,4"}, "terrain"),
        ("panzer-3 3,4", {"town": "4,4"}, "line-of-sight"),
    ],
)
def test_a_firer_needs_range_arc_and_sight(firer, ground, rule):
    assert table([firer, "foot 5,3"], ["cruiser 5,4"], **ground).refusal("fire x1 a1") == rule


def test_a_ridge_adds_a_hex_of_range():
    assert table(["m13 2,4"], ["cruiser 5,4"], ridge="2,4").needs("a1", "x1") == 8


def test_building_an_attack_costs_nothing_and_a_firer_can_stand_down():
    case = table(TANKS[:2], ["cruiser 5,4"]).play("fire x1 a1", "fire x2 a1", "stand-down x1")
    assert (case.battle.points, case.battle.action.attack.firers) == (2, ("x2",))
    after = case.play("resolve", dice=[1, 1])
    assert (after.unit("x1").fired, after.unit("x2").fired) == (False, True)


@pytest.mark.parametrize(
    ("firers", "target", "cost"),
    [
        (["at-gun"], "cruiser", 0),
        (["88mm"], "armoured-car", 0),
        (["at-gun"], "foot", 1),
        (["at-gun", "portee"], "mk6", 1),
    ],
)
def test_a_lone_anti_tank_gun_fires_at_armour_for_nothing(firers, target, cost):
    case = table([f"{kind} 3,{4 + row}" for row, kind in enumerate(firers)], [f"{target} 5,4"])
    orders = (f"fire x{n + 1} a1" for n in range(len(firers)))
    assert case.play(*orders, "resolve", dice=[1, 1]).battle.points == 2 - cost


def test_a_free_shot_needs_no_point_in_hand_but_must_come_before_any_roll_for_one():
    case = table(["at-gun 3,4"], ["cruiser 5,4"], points=0)
    assert case.play("fire x1 a1", "resolve", dice=[1, 1]).unit("x1").fired
    assert case.play("push", "fire x1 a1", "resolve", dice=[6, 1, 1]).battle.points == 0


def shaken(axis=("panzer-3 2,4",), allies=("cruiser 4,4",), **ground):
    return table(axis, allies, **ground).play("fire x1 a1", "resolve", dice=[4, 3])


def test_the_owner_chooses_a_hex_farther_from_the_firer_and_the_unit_keeps_its_facing():
    case = shaken()
    decision = RULESET.decision(case.battle)
    assert (decision.side, decision.reaction, decision.routine) == ("allies", True, False)
    assert case.words("retreat") == {"5,4", "4,3", "4,5"}
    after = case.play("retreat 4,5")
    assert (after.unit("a1").at, after.unit("a1").facing, after.battle.decider) == ((4, 5), "west", "axis")


def test_it_cannot_fall_back_into_mines_a_cliff_or_a_unit_and_with_nowhere_to_go_is_destroyed():
    assert shaken(mines="5,4", cliff="4,3").unit("a1").at == (4, 5)
    assert shaken(allies=["cruiser 4,4", "foot 4,5"], mines="5,4", cliff="4,3").unit("a1").destroyed


def test_a_dug_in_unit_is_in_cover_and_does_not_fall_back():
    case = table(["foot 3,4"], ["foot 4,4 dug_in"])
    assert case.needs("a1", "x1") == 9
    after = case.play("fire x1 a1", "resolve", dice=[4, 4])
    assert (after.unit("a1").at, after.unit("x1").at, after.battle.phase) == ((4, 4), (3, 4), "action")


def test_a_hard_wreck_blocks_sight_for_one_bound():
    case = table(["panzer-3 2,4"], ["cruiser 4,4", "cruiser 6,4"]).play("fire x1 a1", "resolve", dice=[6, 6])
    assert [each.unit("a2").known for each in (case, case.play("end"), case.play("end", "end"))] == [
        "hidden",
        "hidden",
        "seen",
    ]


def test_infantry_must_advance_for_nothing_after_a_kill_or_a_retreat_and_tanks_do_not():
    case = table(["foot 3,4"], ["foot 4,4"], objectives="4,4")
    killed = case.play("fire x1 a1", "resolve", dice=[3, 3])
    assert (killed.unit("x1").at, killed.battle.points, killed.battle.holders) == ((4, 4), 1, ("axis",))
    assert case.play("fire x1 a1", "resolve", "retreat 5,4", dice=[3, 2]).unit("x1").at == (4, 4)
    assert table(["l3 3,4"], ["foot 4,4"]).play("fire x1 a1", "resolve", dice=[3, 3]).unit("x1").at == (3, 4)


def test_the_attacker_chooses_which_infantry_advances_and_can_do_nothing_else():
    case = table(["foot 3,4", "foot 3,3", "l3 3,5"], ["foot 4,4"])
    case = case.play("fire x1 a1", "fire x2 a1", "fire x3 a1", "resolve", dice=[3, 3])
    assert (case.words(""), case.words("follow-up")) == ({"follow-up", "concede"}, {"x1", "x2"})
    assert case.play("follow-up x2").unit("x2").at == (4, 4)


def barrage(observer, target="foot 8,4", guns="artillery 0,4"):
    """A ridge hides the target from the guns."""
    return table([guns, observer], [target], ridge="3,4")


def test_artillery_needs_its_target_in_range():
    assert barrage("foot 8,4 hq", "foot 9,4").refusal("fire x1 a1") == "combat"


def test_artillery_needs_no_sight_of_a_stationary_target_that_another_firer_sees():
    case = barrage("panzer-3 6,4")
    assert case.refusal("fire x1 a1") == "artillery"
    assert case.needs("a1", "x2", "x1") == 5
    assert case.play("fire x2 a1", "fire x1 a1", "stand-down x2").battle.action.attack is None


def test_an_hq_that_does_not_fire_calls_artillery_onto_a_stationary_target():
    after = barrage("foot 6,4 hq").play("fire x1 a1", "resolve", dice=[3, 3])
    assert (after.unit("a1").destroyed, after.unit("x2").fired) == (True, False)


def test_artillery_must_see_a_moving_target_for_itself():
    case = barrage("panzer-3 6,4 hq", "foot 8,4 moving")
    assert case.play("fire x2 a1").refusal("fire x1 a1") == "artillery"
    assert barrage("foot 6,4", "foot 8,4 moving", guns="artillery 3,4").needs("a1", "x1") == 6


def test_a_unit_is_moving_until_its_own_next_phase_and_not_for_having_dug():
    case = table(["foot 2,4", "foot 2,8"]).play("move x1 3,4", "dig x2", "end")
    assert (case.unit("x1").moving, case.unit("x2").moving, case.play("end").unit("x1").moving) == (True, False, False)


def test_against_armour_artillery_only_supports_and_adds_one_in_all():
    case = table(["artillery 0,4", "artillery 0,6", "panzer-3 5,2"], ["matilda 6,4"])
    assert case.refusal("fire x1 a1") == "artillery"
    assert case.needs("a1", "x3", "x1") == case.needs("a1", "x3", "x1", "x2") == 10


@pytest.mark.parametrize(("first", "second"), [("x1", "x2"), ("x2", "x1")])
def test_artillery_never_fires_with_infantry(first, second):
    case = table(["artillery 0,4", "foot 4,3"], ["foot 5,4"]).play(f"fire {first} a1")
    assert case.refusal(f"fire {second} a1") == "artillery"


def test_smoke_blinds_two_hexes_except_from_beside_them_until_its_sides_next_phase_twice_a_battle():
    case = table(["artillery 0,4", "foot 6,7"], ["88mm 7,4", "foot 6,8"]).play("smoke x1 7,4 7,3")
    assert (case.unit("a1").known, case.unit("x1").fired, case.battle.points) == ("hidden", True, 1)
    assert case.play("end", "end").unit("a1").known != "hidden"
    again = case.play("end", "end", "smoke x1 6,8 7,8")
    assert again.unit("a2").known == "identified"
    assert again.play("end", "end").refusal("smoke x1 3,4 4,4") == "smoke"


@pytest.mark.parametrize("order", ["smoke x1 9,4 8,4", "smoke x1 5,4 6,4", "smoke x1 2,4 4,4", "smoke x2 2,4 3,4"])
def test_smoke_needs_artillery_range_a_friends_sight_and_a_neighbouring_hex(order):
    assert table(["artillery 0,4", "foot 12,0"], ridge="3,4", cliff="11,0 11,1").refusal(order) == "smoke"


def raid(allies=("foot 6,4",), axis=("armoured-car 2,4",), **terms):
    return table(axis, allies, **terms)


@pytest.mark.parametrize(
    ("terms", "may"),
    [
        ({"start": "05:00"}, False),
        ({"start": "06:00"}, True),
        ({"start": "17:30"}, True),
        ({"start": "18:00"}, False),
        ({"attacker": "allies", "bound": 2}, False),
        ({"attacker": "allies", "bound": 3}, True),
        ({"bound": 1}, True),
        ({"axis": ["panzer-3 2,4"]}, False),
        ({"axis": ["motorcycle 2,4"]}, True),
        ({"axis": ["carrier 2,4"]}, True),
    ],
)
def test_aircraft_need_light_a_recon_unit_and_for_the_defender_an_hour(terms, may):
    assert ("4,4" in raid(**terms).words("strike")) is may


def test_the_recon_unit_must_see_the_hex_itself():
    assert raid(axis=["armoured-car 2,4", "foot 5,4"], ridge="4,4").refusal("strike 6,4") == "air-support"


def test_a_strike_costs_two_points_and_comes_once():
    case = raid().play("strike 6,4", dice=[1, 1, 1, 4])
    assert case.battle.points == 0
    assert case.play("end", "end").refusal("strike 6,4") == "air-support"


@pytest.mark.parametrize(("points", "dice"), [(1, [2]), (0, [3, 3])])
def test_a_point_that_is_not_confirmed_wastes_the_other_and_keeps_the_strike(points, dice):
    battle = raid(points=points).play("strike 6,4", dice=dice).battle
    assert (battle.mover, battle.air[Side.AXIS], battle.units["a1"].destroyed) == ("allies", 1, False)


def test_both_points_may_be_diced_for():
    assert raid(points=0).play("strike 6,4", dice=[3, 4, 3, 2, 1, 4]).unit("a1").destroyed


@pytest.mark.parametrize(
    ("base", "dice", "passes"),
    [
        ("west", [4, 1], "6,4 5,4 4,4"),
        ("west", [5, 4], "6,4 5,3"),
        ("west", [1, 1], "6,4 7,4 8,4"),
        ("west", [2, 5], "6,4 6,5 7,4"),
        ("north", [4, 4], "6,4 5,3"),
        ("south", [4, 4], "6,4 5,5"),
    ],
)
def test_the_dice_steer_the_later_passes_with_4_toward_the_base_and_then_back(base, dice, passes):
    assert raid(["foot 14,10"], base=base).play("strike 6,4", dice=dice).events[0].hexes == cells(passes)


def test_a_pass_off_the_map_ends_the_strike():
    assert raid(["foot 14,10"]).play("strike 0,4", dice=[4]).events[0].hexes == cells("0,4")


def test_the_passes_attack_with_2_1_and_1_friend_or_foe_with_no_flank_bonus():
    case = raid(["cruiser 6,4 east", "cruiser 8,4"], ["armoured-car 2,4", "m13 7,4"], wadi="6,4")
    after = case.play("strike 6,4", dice=[4, 3, 1, 4, 4, 1, 3, 3])
    assert [event.roll.throw.needs for event in after.events if event.kind == "bombed"] == [7, 8, 8]
    assert [after.unit(name).destroyed for name in ("a1", "x2", "a2")] == [True, True, False]


def test_a_ground_attack_on_the_same_target_is_bought_separately():
    case = raid(["foot 4,4"]).play("strike 4,4", "push", "fire x1 a1", "resolve", dice=[1, 1, 1, 4, 6, 3, 3])
    assert case.unit("a1").destroyed


def last_bound(axis, allies, **terms):
    return table(axis, allies, bound=12, **terms).play("end", "end").battle.result


@pytest.mark.parametrize(("lost", "winner", "margin"), [(0, "allies", -3), (1, None, -2), (5, None, 2), (6, "axis", 3)])
def test_an_objective_scores_3_a_kill_1_and_a_lead_of_3_wins(lost, winner, margin):
    allies = [f"foot 13,{row}{' destroyed' * (row < lost)}" for row in range(11)]
    result = last_bound(["foot 0,0"], allies, objectives="7,5")
    assert (result.winner, result.margin) == (winner, margin)


def test_an_objective_stays_with_its_last_occupant():
    case = table(["foot 6,4"], objectives="7,4").play("move x1 7,4", "end", "end", "move x1 8,4")
    assert case.battle.holders == ("axis",)


def test_a_side_that_has_lost_two_thirds_loses_as_the_bound_ends_and_if_both_have_it_is_scored():
    broken = ["foot 13,0 destroyed", "foot 13,2 destroyed", "foot reserve"]
    case = table(["foot 0,0"], broken, objectives="7,5").play("end")
    assert case.battle.result is None
    assert case.play("end").battle.result.winner == "axis"
    both = table(["foot 0,0 destroyed"], broken, objectives="7,5").play("end", "end").battle.result
    assert (both.winner, both.margin) == (None, -2)


def test_a_firer_that_wheels_away_gives_up_the_attack():
    case = table(["panzer-3 2,4"], ["cruiser 5,4"]).play("move x1 3,4", "fire x1 a1", "face x1 west")
    assert (case.refusal("resolve"), case.refusal("fire x1 a1")) == ("combat", "facing")


def test_infantry_that_has_advanced_is_a_moving_target():
    case = table(["foot 5,4"], ["foot 6,4", "artillery 12,4", "foot 7,5 hq"], ridge="10,4")
    assert case.play("fire x1 a1", "resolve", "end", dice=[6, 6]).refusal("fire a2 x1") == "artillery"


def test_a_free_shot_leaves_a_group_its_moves():
    case = table(["foot 2,2 hq", "foot 2,3", "88mm 2,6"], ["cruiser 5,6"], points=1)
    case = case.play("activate x1", "move x1 3,2", "fire x3 a1", "resolve", "face x1 west", "move x2 3,3", dice=[1, 1])
    assert case.unit("x2").at == (3, 3)


def test_a_unit_between_two_firers_has_nowhere_to_fall_back_to():
    case = table(["panzer-3 4,4", "panzer-3 6,4 west"], ["cruiser 5,4"])
    assert case.play("fire x1 a1", "fire x2 a1", "resolve", dice=[2, 3]).unit("a1").destroyed


def test_smoke_leaves_a_wadi_only_for_the_next_hex():
    case = table(["artillery 2,4"], wadi="2,4")
    assert (case.refusal("smoke x1 8,4 9,4"), "3,4" in case.words("smoke x1")) == ("smoke", True)
