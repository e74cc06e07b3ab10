"""Stands, moves, discovery, transport, works and group orders."""

import pytest

from tests.rulesets.afrika_korps.stand_table import NIGHT, table

MEN = {"hq": 3, "rifles": 6, "smg": 3, "lmg": 2, "hmg": 3, "mortar": 3, "at-rifle": 3, "at-gun": 3}
RATES = {
    (5, 4): "hq rifles smg lmg hmg mortar",
    (24, 18): "truck jeep",
    (24, 24): "half-track armoured-half-track",
    (18, 18): "light-tank stuart carrier armoured-car british-car",
    (10, 10): "pz3 pz4 m13 crusader grant sherman",
    (8, 8): "matilda assault-gun sp-field-gun sp-infantry-gun",
}


def test_a_stand_has_its_men():
    kinds = table([]).war.scenario.stands
    assert {kind: kinds[kind].men for kind in MEN} == MEN


@pytest.mark.parametrize(("rates", "kinds"), RATES.items())
def test_moves_by_road_and_across_country(rates, kinds):
    for kind in kinds.split():
        case = table([f"{kind} 0,2", f"{kind} 0,8"], road="0,2-40,2").play("move x1 60,2", "move x2 60,8", "end")
        assert (case.stand("x1").at.x, case.stand("x2").at.x) == rates, kind


def test_a_row_is_two_inches_and_an_order_stands_until_it_is_done():
    case = table(["rifles 9,0"]).turn("move x1 9,5")
    assert case.at("x1") == "9,2"
    case = case.turn(moves=2)
    assert (case.at("x1"), case.stand("x1").goal) == ("9,5", None)


@pytest.mark.parametrize(("hour", "foot", "vehicle"), [(5, 2, 6), (6, 4, 24), (19, 4, 24), (20, 2, 6)])
def test_at_night_foot_moves_half_and_vehicles_a_quarter(hour, foot, vehicle):
    case = table(["rifles 0,2", "half-track 0,8"], hour=hour).play("move x1 60,2", "move x2 60,8", "end")
    assert (case.stand("x1").at.x, case.stand("x2").at.x) == (foot, vehicle)


def test_a_move_too_short_for_a_diagonal_step_still_gets_there():
    assert table(["rifles 10,10"], hour=NIGHT).turn("move x1 12,12", moves=4).at("x1") == "12,12"


def test_a_move_is_an_hour_with_the_attacker_first():
    case, seen = table([], hour=19), []
    for _ in range(4):
        seen.append((case.table.mover, case.table.phase))
        case = case.play("end")
    assert seen == [("axis", "movement"), ("allies", "movement"), ("axis", "fire"), ("allies", "fire")]
    assert (case.table.move, case.table.night) == (2, True)


def test_a_side_sets_up_within_twelve_inches_of_its_edge():
    case = table(["rifles 0,0"], phase="set-up")
    assert case.play("move x1 11,5").at("x1") == "11,5"
    assert case.refusal("move x1 12,5") == "table"


@pytest.mark.parametrize(("inches", "needs"), [(4, 3), (9, 3), (10, 4), (24, 4), (25, 5), (36, 5)])
def test_discovery_by_distance(inches, needs):
    case = table(["rifles 0,5"], [f"rifles {inches},5 hidden"])
    assert case.firing([needs]).stand("a1").spotted
    assert not case.firing([needs - 1]).stand("a1").spotted


@pytest.mark.parametrize(
    ("inches", "setting", "found"),
    [
        (3, {}, True),
        (3, {"hour": NIGHT}, True),
        (3, {"house": "1,5"}, True),
        (37, {}, False),
        (4, {"hour": NIGHT}, False),
        (8, {"ridge": "4,5"}, False),
    ],
)
def test_discovery_without_a_roll(inches, setting, found):
    assert table(["rifles 0,5"], [f"rifles {inches},5 hidden"], **setting).firing().stand("a1").spotted is found


def test_only_the_nearest_observer_rolls():
    assert table(["rifles 0,5", "rifles 22,5"], ["rifles 30,5 hidden"]).firing([3]).stand("a1").spotted


def test_men_in_a_truck_keep_a_look_out():
    assert table(["truck 0,5 +rifles"], ["rifles 9,5 hidden"]).firing([3]).stand("a1").spotted


def test_hidden_troops_cannot_be_shot_until_they_fire():
    case = table(["rifles 0,5 free"], ["lmg 10,5 hidden free"]).firing([1])
    assert "a1" not in case.view().war.table.stands
    case = case.turn(dice=[1])
    assert (case.men("x1"), case.men("a1")) == (5, 2)
    assert case.firing().allows("fire x1 a1")


def test_loading_and_unloading_each_take_half_a_move():
    case = table(["truck 10,5", "rifles 10,6"]).turn("task x2 mount", "move x1 70,5")
    assert (case.at("x1"), case.status("x2")) == ("19,5", "aboard")
    case = case.turn().turn("task x1 dismount")
    assert (case.at("x1"), case.status("x2")) == ("46,5", "on-table")
    assert abs(case.stand("x2").at.x - 46) <= 1


def test_loading_and_unloading_together_take_the_whole_move():
    case = table(["truck 10,5 +smg", "rifles 10,6"]).turn("task x2 mount", "move x1 70,5", "task x1 dismount")
    assert case.at("x1") == "10,5"


@pytest.mark.parametrize(("kind", "room"), [("truck", 4), ("half-track", 4), ("jeep", 1), ("carrier", 1), ("pz3", 1)])
def test_what_a_vehicle_carries(kind, room):
    assert table([f"{kind} 10,5" + " +smg" * (room - 1), "rifles 10,6"]).allows("task x2 mount")
    assert table([f"{kind} 10,5" + " +smg" * room, "rifles 10,6"]).refusal("task x2 mount") == "orders"


def test_two_stands_cannot_take_the_last_seat():
    case = table(["jeep 10,5", "rifles 10,6", "smg 10,4"]).turn("tasks x2 mount")
    assert (case.status("x2"), case.status("x3")) == ("aboard", "on-table")


def test_a_truck_tows_one_gun_instead():
    assert table(["truck 10,5", "at-gun 10,6"]).turn("task x2 mount").status("x2") == "aboard"
    for vehicle, rider in (("truck 10,5 +smg", "at-gun"), ("truck 10,5 +at-gun", "smg"), ("jeep 10,5", "at-gun")):
        assert not table([vehicle, f"{rider} 10,6"]).allows("task x2 mount")


@pytest.mark.parametrize(("task", "work", "moves"), [("dig", "trench", 2), ("bunker", "bunker", 5)])
def test_trenches_take_two_moves_and_bunkers_five(task, work, moves):
    case = table(["rifles 10,5"]).turn(f"task x1 {task}", moves=moves - 1)
    assert not case.works(work)
    assert case.turn().works(work) == {"10,5"}


@pytest.mark.parametrize(("facing", "places"), [("north", 4), ("east", 2)])
def test_two_men_lay_four_inches_of_wire(facing, places):
    assert len(table([f"lmg 20,10 {facing}"]).turn("task x1 lay-wire").works("wire")) == places
    assert not table([f"lmg 20,10 {facing} men=1"]).turn("task x1 lay-wire").works("wire")


def test_wire_halts_infantry_for_a_move_without_firing():
    case = table(["rifles 10,5 free"], ["rifles 22,5"], wire="11,5").turn("move x1 15,5")
    assert (case.at("x1"), case.men("a1")) == ("11,5", 6)
    case = case.turn(dice=[1])
    assert (case.at("x1"), case.men("a1")) == ("15,5", 5)


def test_cutting_a_lane_takes_two_moves():
    case = table(["rifles 10,5"], wire="11,4-11,6").turn("task x1 cut-wire")
    assert len(case.works("wire")) == 3
    assert case.turn().works("wire") == {"11,4", "11,6"}


def test_a_tank_crushes_a_lane_freely_and_a_truck_cannot():
    case = table(["pz3 10,5", "truck 10,9"], wire="12,0-12,23").turn("move x1 40,5", "move x2 40,9")
    assert (case.at("x1"), case.at("x2"), len(case.works("wire"))) == ("20,5", "11,9", 23)


def test_a_man_lays_an_inch_of_mines_a_move_without_firing():
    # A place is two inches of a lane.
    assert len(table(["rifles 10,5 free"], ["rifles 20,5"]).turn("task x1 lay-mines").works("mines")) == 3


def test_a_man_sweeps_half_an_inch_a_move_without_firing():
    case = table(["lmg 10,5 free"], ["rifles 20,5"], mines="11,5-12,5").turn("task x1 sweep")
    assert len(case.works("mines")) == 2
    assert case.turn().works("mines") == {"12,5"}


def test_each_man_in_mines_rolls_every_move():
    case = table(["rifles 10,5"], mines="11,5-14,5").turn("task x1 rush", "move x1 13,5", dice=[1, 2, 3, 4, 5, 6])
    assert case.men("x1") == 4
    assert case.turn(dice=[4, 4, 4, 5]).men("x1") == 3


@pytest.mark.parametrize(
    ("dice", "status"), [([4], "on-table"), ([5, 3, 3, 1], "on-table"), ([5, 3, 3, 2, 6], "destroyed")]
)
def test_a_mine_attacks_a_vehicle_at_six_whatever_its_facing(dice, status):
    assert table(["pz3 10,5"], hidden_mines="12,5").turn("move x1 20,5", dice=dice).status("x1") == status


def test_known_mines_stop_a_vehicle_and_foot_sweeps_them():
    case = table(["pz3 10,2", "rifles 11,9"], mines="12,0-12,23").turn("move x1 20,2", "move x2 20,9")
    assert (case.at("x1"), case.at("x2")) == ("11,2", "11,9")
    assert case.turn().at("x2") == "15,9"


def test_a_street_is_crossed_with_all_the_firing_between_the_halves():
    case = table(["rifles 10,5"], ["rifles 12,10 north free"], street="12,0-12,9", house="14,5").play("move x1 14,5")
    assert case.firing().at("x1") == "12,5"
    case = case.turn(dice=[2, 2])
    assert (case.at("x1"), case.men("x1")) == ("14,5", 2)


def test_mines_beyond_a_street_are_not_jumped():
    case = table(["lmg 10,5"], street="11,5", mines="13,5").turn("task x1 rush", "move x1 14,5", dice=[5, 1])
    assert (case.at("x1"), case.men("x1")) == ("14,5", 1)


def test_men_caught_in_a_street_stay_to_fight():
    case = table(["rifles 10,5"], ["rifles 11,8"], street="11,0-11,9")
    assert case.turn("move x1 14,5", "end", "move a1 11,6", dice=[2, 2, 1, 1]).at("x1") == "11,5"


def test_a_group_moves_in_formation():
    case = table(["rifles 10,5", "lmg 8,6", "smg 8,9 group=2"]).turn("group x1 14,5")
    assert [case.at(name) for name in ("x1", "x2", "x3")] == ["14,5", "12,6", "8,9"]


def test_a_group_s_task_goes_to_those_who_can_do_it():
    case = table(["rifles 10,5", "pz3 8,6", "lmg 8,8", "smg 8,9 group=2"]).turn("tasks x2 dig", moves=2)
    assert case.works("trench") == {"10,5", "8,8"}


def test_a_group_halts_and_turns():
    case = table(["rifles 10,5", "pz3 8,6"]).turn("group x1 40,5", "tasks x1 halt", "tasks x1 north")
    assert [(case.at(name), case.stand(name).facing) for name in ("x1", "x2")] == [("10,5", "north"), ("8,6", "north")]


def test_a_group_or_everybody_fires_at_one_target():
    case = table(["rifles 10,5", "lmg 10,6", "smg 10,4", "hmg 10,7 group=2"], ["rifles 20,5"], phase="fire")
    assert case.turn("engage x1 a1", dice=[1, 2]).men("a1") == 3
    assert case.turn("volley a1", dice=[1, 2, 2]).men("a1") == 1
