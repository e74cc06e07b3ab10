"""Sight, the charts, and direct fire."""

import pytest

from hc_tui.rulesets.desert_leader.rules.charts import effect
from tests.rulesets.desert_leader.platoon_table import table

RESULTS = """
-1 D DD X X X X X; 0 - D DD DD X X X; 1 - D D DD X X X; 2 - - D D DD X X; 3 - - - D DD X X;
4 - - - - D DD X; 5 - - - - D DD X; 6 - - - - - - X; 7 - - - - - - -
"""


def firing(axis, allies, **ground):
    return table(axis, allies, phase="fire", **ground)


def shot(firer, target, distance, **ground):
    return firing([f"{firer} 2,4"], [f"{target} {2 + distance},4"], **ground).odds("fire x1 a1")


def test_the_results_table():
    for line in RESULTS.split(";"):
        roll, *effects = line.split()
        assert [effect(column, int(roll)) for column in range(7)] == effects
    assert (effect(0, -3), effect(6, 9)) == ("D", "-")


@pytest.mark.parametrize(
    ("firer", "target", "strengths"),
    [
        ("88mm", "grant", {1: 30, 2: 30, 3: 15, 5: 15, 6: 7.5, 12: 7.5}),
        ("88mm", "rifle", {2: 7.5, 3: 3.75}),
        ("quad-20mm", "grant", {2: 14, 3: 7, 6: 7}),
        ("quad-20mm", "rifle", {1: 28, 10: 28}),
        ("mortar-81", "bren", {2: 3, 3: 1.5}),
        ("105mm", "truck", {1: 20, 20: 20}),
        ("humber", "rifle", {2: 3, 3: 1.5}),
        ("german-rifle", "rifle", {2: 3, 3: 0.75, 4: 0.75}),
    ],
)
def test_the_weapons_chart(firer, target, strengths):
    assert {distance: shot(firer, target, distance)[0] for distance in strengths} == strengths


@pytest.mark.parametrize(
    ("firer", "target", "rule"),
    [
        ("german-rifle 2,4", "bren 3,4", "weapons"),
        ("axis-truck 2,4", "truck 3,4", "weapons"),
        ("german-rifle 2,4", "rifle 7,4", "direct-fire"),
        ("italian-rifle 2,4", "rifle 5,4", "direct-fire"),
        ("pz3g 2,4 spent", "rifle 3,4", "sequence"),
        ("pz3g 2,4 dispersed", "rifle 3,4", "morale"),
    ],
)
def test_shots_that_cannot_be_made(firer, target, rule):
    assert firing([firer], [target]).refusal("fire x1 a1") == rule


def test_odds_round_down_and_below_1_to_4_there_is_no_attack():
    assert [shot("pz3j", target, 3)[2] for target in ("a13", "honey", "grant", "sherman", "mk6")] == [
        "2-1",
        "1-1",
        "1-1",
        "1-2",
        "4-1",
    ]
    assert firing(["pz3g 2,4"], ["uk-engineer 5,4"]).play("fire x1 a1").refusal("resolve") == "results"


@pytest.mark.parametrize(("roll", "fate"), [(4, "destroyed"), (5, "unharmed")])
def test_the_example_of_two_panzers_and_a_hull_down_grant(roll, fate):
    case = firing(["pz3j 2,4", "pz3j 2,4"], ["grant 4,4 hull_down"], ridges="4,4 w")
    assert case.odds("fire x1 a1", "fire x2 a1") == (32, 8, "4-1", 2)
    after = case.play("fire x1 a1", "fire x2 a1", "resolve", dice=[roll])
    assert (after.fate("a1"), after.unit("x1").spent) == (fate, True)


def test_one_roll_serves_the_chosen_defenders_each_with_its_own_modifiers():
    case = firing(["88mm 2,4", "pz3g 9,9"], ["a13 5,4", "a13 5,4 dispersed", "a13 5,4"], morale="e")
    assert case.odds("fire x1 a1", "include a2") == (15, 6, "2-1", 0)
    after = case.play("fire x1 a1", "include a2", "resolve", dice=[4])
    assert [after.fate(name) for name in ("a1", "a2", "a3")] == ["dispersed", "destroyed", "unharmed"]


def test_a_unit_suffers_one_direct_attack_in_a_turn():
    case = firing(["pz3g 2,4", "pz3g 2,4"], ["grant 5,4", "grant 5,4"]).play("fire x1 a1", "resolve", dice=[6])
    assert (case.refusal("fire x2 a1"), case.words("fire x2")) == ("direct-fire", {"a2"})


def test_a_mixed_group_is_its_majority_and_a_tie_is_the_worse_for_each_firer():
    case = firing(["pz3g 2,4", "quad-20mm 2,4"], ["bren 4,4", "mg 4,4", "mg 4,4"])
    assert case.odds("fire x1 a1", "fire x2 a1", "include a2")[0] == 3 + 14
    assert case.odds("fire x1 a1", "fire x2 a1", "include a2", "include a3")[0] == 3 + 28


@pytest.mark.parametrize(
    ("ground", "defence", "modifier"),
    [
        ({"town": "3,4"}, 13, 1),
        ({"woods": "3,4"}, 8, 1),
        ({"position": "3,4"}, 8, 2),
        ({"fort": "3,4"}, 28, 2),
        ({"woods": "3,4", "position": "3,4", "dunes": "2,4 e"}, 8, 5),
    ],
)
def test_cover_and_works(ground, defence, modifier):
    odds = firing(["105mm 2,4"], ["mg 3,4", "mg 3,4"], **ground).odds("fire x1 a1", "include a2")
    assert (odds[1], odds[3]) == (defence, modifier)


def test_passengers_add_no_defence_and_share_their_carrier_s_fate():
    case = firing(["pz3g 2,4"], ["bren 4,4 +rifle"])
    assert case.odds("fire x1 a1")[1] == 2
    assert case.play("fire x1 a1", "resolve", dice=[6]).fate("a1p") == "destroyed"


@pytest.mark.parametrize(
    ("target", "ground", "wrecks"), [("a13", "road", 1), ("bren", "town", 1), ("a13", "slope", 0), ("truck", "road", 0)]
)
def test_armour_leaves_a_wreck_on_a_road_or_in_a_town(target, ground, wrecks):
    case = firing(["88mm 2,4"], [f"{target} 3,4"], **{ground: "3,4"}).play("fire x1 a1", "resolve", dice=[1])
    assert (case.fate("a1"), len(case.battle.wrecks)) == ("destroyed", wrecks)


def test_a_destroyed_convoy_leaves_a_block():
    case = firing(["88mm 2,4"], ["convoy 3,4"], road="3,4").play("fire x1 a1", "resolve", dice=[1])
    assert case.battle.works == {(3, 4): ["block"]}


@pytest.mark.parametrize(
    ("target", "ground", "sees"),
    [
        ("6,4", {"dunes": "3,4 e"}, False),
        ("6,4", {"ridges": "4,4 e"}, False),
        ("6,4", {"woods": "4,4"}, False),
        ("6,4", {"town": "3,4"}, False),
        ("6,4", {"crests": "2,4 e", "ridges": "6,4 w", "woods": "2,4"}, True),
        ("6,4", {"slope": "4,4", "water": "5,4", "woods": "4,3"}, True),
        ("6,4", {"slope": "2,4", "ridges": "4,4 e", "woods": "4,4"}, True),
        ("6,4", {"slope": "6,4", "dunes": "3,4 e"}, True),
        ("6,4", {"slope": "2,4", "crests": "4,4 e"}, False),
        # The line runs along the side between 1,5 and 2,5, and on through 2,6.
        ("2,8", {"woods": "1,5"}, False),
        ("2,8", {"ridges": "1,5 e"}, False),
        ("2,8", {"ridges": "1,5 se"}, False),
        ("2,8", {"ridges": "1,5 sw"}, True),
    ],
)
def test_line_of_sight(target, ground, sees):
    assert ("a1" in firing(["88mm 2,4"], [f"grant {target}"], **ground).words("fire x1")) == sees


@pytest.mark.parametrize(
    ("friend", "spots"),
    [("br37 7,4", True), ("br37 8,4", False), ("br37 7,4 dispersed", False), ("axis-truck 7,4", False)],
)
def test_a_unit_in_cover_is_spotted_from_the_next_hex_but_not_by_trucks_or_the_dispersed(friend, spots):
    assert ("a1" in firing(["88mm 2,4", friend], ["grant 6,4"], woods="6,4").words("fire x1")) == spots


def test_acting_in_sight_marks_a_unit_until_its_own_next_fire_phase():
    case = table(["pz3g 2,4", "pz3g 3,6"], ["6pdr 6,4"], woods="3,4 3,6").play("move x1 3,4").until("allies", "fire")
    assert case.words("fire a1") == {"x1"}
    assert not case.until("axis", "vehicles").unit("x1").spotted


def test_a_marker_is_lost_when_no_enemy_can_see_the_unit():
    case = table(["pz3g 2,4"], ["grant 6,4 spotted"], woods="6,4 2,2 3,2 1,2 2,1 2,3", spares=False)
    assert case.play("move x1 3,4").unit("a1").spotted
    assert not case.play("move x1 1,1").unit("a1").spotted


@pytest.mark.parametrize(
    ("target", "modifier"),
    [
        ("6pdr", 1),
        ("m13", 1),
        ("ab41", 1),
        ("semovente-75", 1),
        ("pz3g", 2),
        ("sherman", 2),
        ("matilda", 2),
        ("rifle", 2),
        ("grant", 0),
    ],
)
def test_hull_down_by_nation(target, modifier):
    assert shot("88mm", target, 4, dunes="6,4 w")[3] == modifier


@pytest.mark.parametrize(
    ("ground", "modifier"),
    [
        ({"ridges": "6,4 e"}, 0),
        ({"ridges": "6,4 w", "slope": "2,4"}, 0),
        ({"ridges": "6,4 w", "slope": "6,4"}, 0),
        ({"crests": "6,4 w", "slope": "6,4"}, 2),
    ],
)
def test_hull_down_needs_the_near_side_and_on_a_slope_a_crest(ground, modifier):
    assert shot("88mm", "sherman", 4, **ground)[3] == modifier


def test_one_firer_s_line_over_the_ridge_shelters_the_target_from_all():
    case = firing(["pz3g 8,4", "pz3g 2,4"], ["sherman 6,4"], ridges="6,4 w")
    assert (case.odds("fire x1 a1")[3], case.odds("fire x1 a1", "fire x2 a1")[3]) == (0, 2)


def test_a_grant_in_its_hull_down_stance_fires_at_half_and_chooses_before_direct_fire():
    case = firing(["grant 2,4", "pz3g 2,4"], ["sherman 6,4", "sherman 6,4"])
    assert (case.odds("fire x1 a1")[0], case.odds("stance x1", "fire x1 a1")[0]) == (10, 5)
    assert case.refusal("stance x2") == "hull-down"
    assert case.play("fire x2 a1", "resolve", dice=[6]).refusal("stance x1") == "hull-down"


@pytest.mark.parametrize(("morale", "rifle", "other"), [("a", 4, 5), ("b", 3, 4), ("c", 2, 3), ("d", 1, 2)])
def test_recovery_by_morale_leaves_a_unit_spent(morale, rifle, other):
    case = firing(
        ["german-rifle 2,4 dispersed", "pz3g 2,6 dispersed", "german-rifle 2,8 dispersed"],
        [],
        morale=morale,
        position="2,8",
    )
    rallied, failed = (case.play("end", dice=[rifle + more, other + more, other + more]) for more in (0, 1))
    assert [(rallied.fate(name), failed.fate(name)) for name in ("x1", "x2", "x3")] == [("unharmed", "dispersed")] * 3
    assert rallied.refusal("move x2 3,6") == "sequence"
    assert rallied.until("axis", "vehicles").unit("x2").is_ready


def test_morale_e_never_recovers():
    assert firing(["pz3g 2,6 dispersed"], [], morale="e").play("end").fate("x1") == "dispersed"


@pytest.mark.parametrize(("mines", "roll"), [("mines", 3), ("dense_mines", 2)])
def test_an_engineer_s_second_success_at_reversed_odds_clears_a_field_which_is_tried_once_a_turn(mines, roll):
    case = firing(["guas 3,4", "guas 3,4", "grant 0,0"], [], **{mines: "3,4"})
    assert case.play("clear x1", dice=[roll + 1]).battle.sites[0].hits == 0
    once = case.play("clear x1", dice=[roll])
    assert once.battle.sites[0].hits == 1
    assert not once.until("axis", "fire").play("clear x2", dice=[roll]).battle.sites
    assert once.changed(phase=case.battle.phase).refusal("clear x2") == "engineers"


@pytest.mark.parametrize(("roll", "left"), [(3, 0), (4, 1)])
def test_an_engineer_removes_its_block_on_1_to_3(roll, left):
    case = firing(["guas 3,4", "br37 3,4"], [], block="3,4")
    assert (len(case.play("demolish x1", dice=[roll]).battle.sites), case.refusal("demolish x2")) == (left, "engineers")


def test_the_log_gives_the_roll_after_its_modifiers():
    case = firing(["88mm 2,4"], ["a13 3,4"], woods="3,4").play("fire x1 a1", "resolve", dice=[2])
    assert "rolls 2, net 3)" in case.ruleset.presenter.describe_event(case.events[-1], None).text
