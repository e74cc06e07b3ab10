"""Movement, stacking, transport, arrivals and exits."""

import pytest

from tests.rulesets.desert_leader.platoon_table import table

ROAD = " ".join(f"{x},4" for x in range(25))


def used(case, to, unit="x1"):
    return case.play(f"move {unit} {to}").unit(unit).used


def lane(**places):
    """Water on both sides of row 4."""
    return {"water": " ".join(f"{x},{y}" for x in range(25) for y in (3, 5))} | places


@pytest.mark.parametrize(
    ("ground", "truck", "other"),
    [
        ({}, 3, 2),
        ({"road": "2,4 3,4"}, 1, 1),
        ({"road": "3,4"}, 3, 2),
        ({"town": "3,4"}, 2, 1),
        ({"woods": "3,4"}, 2, 2),
        ({"slope": "3,4"}, 4, 2),
        ({"dunes": "2,4 e"}, 3, 2),
        ({"ridges": "2,4 e"}, 5, 3),
        ({"crests": "2,4 e", "slope": "3,4"}, 6, 3),
        ({"ridges": "2,4 e", "road": "2,4 3,4"}, 1, 1),
        ({"road": "2,4", "town": "3,4"}, 1, 1),
    ],
)
def test_the_terrain_chart(ground, truck, other):
    costs = [used(table([f"{kind} 2,4"], **lane(**ground)), "3,4") for kind in ("axis-truck", "pz3g", "bers")]
    assert costs == [truck, other, other]


def test_a_unit_spends_no_more_than_its_factor_and_goes_on_only_until_another_moves():
    case = table(["pz3g 2,4", "pz3g 2,8"])
    assert ("6,4" in case.words("move x1"), case.refusal("move x1 7,4")) == (True, "movement")
    case = case.play("move x1 4,4")
    assert ("6,4" in case.words("move x1"), "7,4" in case.words("move x1")) == (True, False)
    assert case.play("move x2 3,8").refusal("move x1 5,4") == "sequence"


def test_a_factor_of_one_buys_one_hex_of_anything_and_a_factor_of_none_needs_a_truck():
    case = table(["47mm 2,4", "50mm 2,6"], phase="infantry", slope="3,4", crests="2,4 e")
    assert case.play("move x1 3,4").unit("x1").at == (3, 4)
    assert (case.refusal("move x1 2,2"), case.refusal("move x2 3,6")) == ("movement", "transport")


def test_vehicles_move_before_those_on_foot():
    case = table(["pz3g 2,4", "br37 2,6"])
    assert (case.refusal("move x2 3,6"), case.play("end").refusal("move x1 3,4")) == ("sequence", "sequence")


def test_nothing_enters_an_enemy_hex_or_water():
    case = table(["pz3g 2,4"], ["truck 3,4"], **lane())
    assert case.words("move x1") == {"0,4", "1,4"}


def test_four_units_or_wrecks_close_a_hex_even_to_passing_and_passengers_take_no_room():
    three = ["pz3g 2,4", "halftrack 3,4 +german-rifle", "halftrack 3,4 +german-rifle", "pz2 3,4"]
    assert {"3,4", "4,4"} <= table(three, **lane()).words("move x1")
    full = table(three, wrecks="3,4", **lane())
    assert (full.refusal("move x1 3,4"), full.refusal("move x1 4,4")) == ("stacking", "movement")


@pytest.mark.parametrize(
    ("ground", "cost"),
    [({"wrecks": "3,4"}, 1), ({"wrecks": "3,4 3,4"}, 2), ({"fort": "3,4"}, 2), ({"position": "3,4"}, 1)],
)
def test_a_crowd_or_a_fort_breaks_the_road_rate(ground, cost):
    assert used(table(["pz3g 2,4"], road=ROAD, **ground), "3,4") == cost


def test_the_bridge_holds_one_unit():
    canal = {"water": " ".join(f"3,{y}" for y in range(11)), "bridge": "3,4", "road": "2,4 4,4"}
    case = table(["pz3g 2,4", "pz3g 2,4"], **canal)
    assert "5,4" in case.words("move x2")
    assert case.play("move x1 3,4").words("move x2").isdisjoint({"3,4", "4,4"})


def test_an_ft17_cannot_cross_a_ridge():
    assert "3,4" not in table(["ft17 2,4"], ridges="2,4 e", road=ROAD).words("move x1")
    assert "3,4" in table(["ft17 2,4"], dunes="2,4 e").words("move x1")


def test_a_block_is_entered_only_as_a_whole_move_of_one_hex():
    case = table(["pz3g 2,4", "pz3g 1,4"], block="3,4", **lane(road=ROAD))
    assert (max(case.words("move x1")), max(case.words("move x2"))) == ("3,4", "2,4")
    assert case.play("move x1 3,4").refusal("move x1 4,4") == "movement"
    assert "3,4" not in case.play("move x2 2,4").words("move x2")


@pytest.mark.parametrize(
    ("kind", "enters"), [("br37", True), ("mortar-81", True), ("47mm", False), ("bers", False), ("pz3g", False)]
)
def test_a_trench_admits_only_infantry_on_foot(kind, enters):
    case = table([f"{kind} 2,4"], phase="vehicles" if kind in ("bers", "pz3g") else "infantry", trench="3,4")
    assert ("3,4" in case.words("move x1")) == enters


@pytest.mark.parametrize(
    ("carrier", "passenger", "cost"),
    [
        ("halftrack", "german-rifle", 5),
        ("truck", "25pdr", 7),
        ("axis-truck", "50mm", 6),
        ("axis-truck", "88mm", 12),
        ("axis-truck", "105mm", 12),
    ],
)
def test_loading_and_unloading_cost_half_the_carrier_s_movement_or_all_for_a_heavy_gun(carrier, passenger, cost):
    loaded = table([f"{carrier} 2,4", f"{passenger} 2,4"]).play("load x1 x2")
    assert (loaded.unit("x1").used, loaded.unit("x2").status) == (cost, "aboard")
    unloaded = table([f"{carrier} 2,4 +{passenger}"]).play("unload x1")
    assert (unloaded.unit("x1").used, unloaded.unit("x1p").at) == (cost, (2, 4))


@pytest.mark.parametrize(
    ("axis", "rule"),
    [
        (["halftrack 2,4", "50mm 2,4"], "transport"),
        (["axis-truck 2,4", "bers 2,4"], "transport"),
        (["pz3g 2,4", "br37 2,4"], "transport"),
        (["convoy 2,4", "br37 2,4"], "transport"),
        (["halftrack 2,4 +br37", "br37 2,4"], "transport"),
        (["halftrack 2,4", "br37 3,4"], "transport"),
        (["halftrack 2,4", "br37 2,4 spent"], "sequence"),
        (["halftrack 2,4", "br37 2,4 dispersed"], "morale"),
    ],
)
def test_what_cannot_be_loaded(axis, rule):
    assert table(axis).refusal("load x1 x2") == rule


def test_a_carrier_handles_once_a_turn_and_its_passenger_then_neither_moves_nor_assaults():
    assert table(["halftrack 2,4", "br37 2,4"]).play("load x1 x2").refusal("unload x1") == "transport"
    case = table(["halftrack 2,4 +german-rifle", "german-rifle 4,3"], ["truck 5,4"])
    assert case.play("move x1 5,3").refusal("unload x1") == "transport"
    case = case.play("move x1 4,4", "unload x1", "end")
    assert case.refusal("move x1p 3,4") == "sequence"
    assert case.play("move x2 5,3", "end").words("assault") == {"x2"}


def test_a_gun_en_portee_fires_as_the_gun_and_moves_as_the_truck_for_good():
    case = table(["axis-truck 2,4", "47mm 3,3"], ["a13 5,4"], phase="set-up").play("mount x1 x2", "portee x1")
    assert case.changed(phase=case.battle.phase.FIRE).odds("fire x2 a1")[0] == 5
    moving = case.changed(phase=case.battle.phase.VEHICLES)
    assert (used(moving, "2,0", "x2"), moving.refusal("unload x2"), moving.refusal("dismount x2")) == (
        12,
        "portee",
        "orders",
    )


@pytest.mark.parametrize(("ridges", "odds"), [({}, (6, 1, "4-1", 0)), ({"ridges": "2,4 e"}, (6, 2, "3-1", 1))])
def test_a_portee_has_the_truck_s_defence_unless_it_is_hull_down(ridges, odds):
    case = table(["axis-truck 2,4 +47mm"], ["crusader-cs 8,4"], phase="set-up", **ridges).play("portee x1")
    assert case.changed(phase=case.battle.phase.FIRE, mover=case.unit("a1").side).odds("fire a1 x1p") == odds


@pytest.mark.parametrize(
    ("gun", "may"),
    [("50mm", True), ("german-20mm", True), ("65mm", True), ("88mm", False), ("75mm", False), ("br37", False)],
)
def test_which_guns_go_en_portee(gun, may):
    assert table([f"axis-truck - +{gun}"]).words("portee") == ({"x1"} if may else set())


def test_only_rifles_fire_and_then_move_one_hex_with_no_assault():
    case = table(["german-rifle 2,4", "br37 2,4", "german-rifle 9,9"], ["mg 4,4"], phase="fire")
    case = case.play("fire x1 a1", "fire x2 a1", "resolve", dice=[6]).until("axis", "infantry")
    assert (case.refusal("move x2 3,4"), case.refusal("move x1 2,2")) == ("sequence", "movement")
    assert case.play("move x1 3,4", "end").battle.mover == "allies"


@pytest.mark.parametrize(("roll", "fate"), [(2, "dispersed"), (3, "unharmed")])
def test_a_quick_march_goes_two_hexes_and_ends_in_an_attack_at_1_to_2(roll, fate):
    case = table(["german-rifle 2,4"], ["truck 5,4"], phase="infantry").play("move x1 4,4", dice=[roll])
    assert (case.unit("x1").at, case.fate("x1")) == ((4, 4), fate)
    assert case.play("end").battle.mover == "allies"


@pytest.mark.parametrize(
    ("ground", "may"),
    [
        ({"woods": "3,4"}, False),
        ({"slope": "4,4"}, False),
        ({"ridges": "3,4 e"}, False),
        ({"ridges": "3,4 e", "road": ROAD}, True),
        ({"dunes": "2,4 e"}, True),
    ],
)
def test_a_quick_march_needs_clear_ground_or_road(ground, may):
    assert ("4,4" in table(["german-rifle 2,4"], phase="infantry", **ground).words("move x1")) == may
    assert "4,4" not in table(["br37 2,4"], phase="infantry").words("move x1")


def test_arrivals_must_enter_and_pay_for_their_first_hex():
    case = table(["pz3g -", "50mm -"], road=ROAD)
    assert case.refusal("end") == "arrivals"
    assert [case.play(f"enter x1 {to}").unit("x1").used for to in ("0,1", "8,4")] == [2, 9]
    assert case.play("enter x1 0,1", "end").unit("x2").status == "waiting"


def test_a_unit_leaves_only_where_that_scores_for_the_cost_of_a_hex_and_its_passenger_scores_too():
    case = table(["halftrack 20,2 +br37", "halftrack 19,2", "axis-truck 13,4"], road=ROAD)
    left = case.play("exit x1", "exit x3")
    assert [left.unit(name).status for name in ("x1", "x1p", "x3")] == ["exited"] * 3
    assert table(["halftrack 19,2"]).refusal("exit x1") == "exits"
    assert table(["pz3g 2,2"], ["a13 24,4"]).until("allies", "vehicles").refusal("exit a1") == "exits"


def test_a_convoy_keeps_to_the_road_and_neither_stacks_nor_passes_another():
    case = table(["convoy 2,4", "pz2 3,4", "convoy 6,4", "pz3g 5,4"], road=ROAD)
    assert case.words("move x1") == {"0,4", "1,4", "4,4"}
    assert ("7,4" in case.words("move x4"), "6,4" in case.words("move x4")) == (True, False)
    assert max(table(["convoy 2,4"], road=ROAD).words("move x1")) == "8,4"


@pytest.mark.parametrize(("mines", "rolls"), [("mines", (3, 4)), ("dense_mines", (5, 6))])
def test_mines_attack_at_their_odds_with_no_modifier_and_dispersal_stops_the_unit(mines, rolls):
    case = table(["pz3g 2,4"], **lane(woods="3,4", **{mines: "3,4"}))
    stopped = case.play("move x1 5,4", dice=rolls[:1])
    assert (stopped.unit("x1").at, stopped.fate("x1")) == ((3, 4), "dispersed")
    assert case.play("move x1 5,4", dice=[rolls[1], rolls[0]]).unit("x1").at == (3, 4)
    assert case.play("move x1 5,4", dice=[rolls[1]] * 2).unit("x1").at == (5, 4)


def test_a_move_goes_round_mines_if_it_can():
    assert used(table(["pz3g 2,4"], mines="3,4"), "4,4") == 6


def test_an_engineer_is_safe_entering_mines_but_not_leaving():
    assert table(["guas 2,4"], phase="infantry", mines="3,4").play("move x1 3,4").fate("x1") == "unharmed"
    assert table(["guas 3,4"], phase="infantry", mines="3,4").play("move x1 4,4", dice=[1]).unit("x1").at == (3, 4)


def test_the_flail_is_safe_and_sweeps_for_half_its_movement():
    case = table(["flail 2,4", "pz3g 6,6"], dense_mines="3,4", mines="6,6")
    swept = case.play("move x1 3,4", "sweep x1")
    assert (swept.unit("x1").used, [site.at for site in swept.battle.sites]) == (5, [(6, 6)])
    assert (case.play("move x1 3,4", "move x1 4,4").fate("x1"), case.refusal("sweep x2")) == ("unharmed", "mines")


def test_mines_attack_a_unit_as_it_leaves_the_map():
    case = table(["pz3g 24,4"], mines="24,4")
    stopped = case.play("exit x1", dice=[3])
    assert (stopped.unit("x1").on_map, stopped.fate("x1")) == (True, "dispersed")
    assert case.play("exit x1", dice=[4]).unit("x1").status == "exited"


def test_an_arrival_without_room_waits_and_must_enter_once_there_is_some():
    case = table(["convoy 0,4", "convoy -"], road=ROAD)
    assert not case.words("enter x2")
    case = case.until("axis", "vehicles").play("move x1 3,4")
    assert (case.battle.turn, case.refusal("end"), case.words("enter x2")) == (3, "arrivals", {"0,4", "1,4", "2,4"})


def test_a_convoy_crosses_a_block_by_spending_a_whole_move_on_it():
    case = table(["convoy 2,4"], road=ROAD, block="3,4")
    assert max(case.words("move x1")) == "3,4"
    case = case.play("move x1 3,4")
    assert (case.words("move x1"), max(case.until("axis", "vehicles").words("move x1"))) == (set(), "9,4")


@pytest.mark.parametrize("stack", [["convoy 3,4", "pz2 3,4"], ["pz2 3,4", "convoy 3,4"]])
def test_nobody_stops_with_a_convoy_even_where_another_unit_has_been_halted(stack):
    assert table(["pz3g 2,4", *stack], **lane(road=ROAD)).words("move x1") & {"3,4", "4,4"} == {"4,4"}
