import pytest

from hc_tui.geometry.grid import Cell
from tests.rulesets.afrika_korps.strategic_table import table

FAR = ["polish 66,28", "supply 66,28"]


def test_each_side_ships_moves_and_fights_and_the_axis_is_first():
    case, seen = table(["ariete 30,9", "supply 30,9"], ["polish tobruk", "supply tobruk"], phase="shipping"), []
    while case.campaign.turn == 1:
        seen.append(f"{case.decider} {case.campaign.phase}")
        case = case.play("end")
    assert seen == [f"{side} {phase}" for side in ("axis", "allies") for phase in ("shipping", "movement", "combat")]


@pytest.mark.parametrize(
    ("name", "hexes"), [("pavia", 4), ("ariete", 6), ("21pz-5", 10), ("rommel", 12), ("supply", 10)]
)
def test_a_hex_costs_a_point(name, hexes):
    case, name = table([f"{name} 15,22"], FAR), name.replace("supply", "x-supply-1")
    assert case.refusal(f"move {name} {16 + hexes},22") == "movement"
    assert case.play(f"move {name} {15 + hexes},22").unit(name).at == Cell(15 + hexes, 22)


def test_a_unit_moves_once_a_turn():
    case = table(["ariete 15,22", "supply 15,22"], FAR).play("move ariete 16,22")
    assert case.refusal("move ariete 17,22") == "movement"
    assert case.until(2, phase="movement").allows("move ariete 17,22")


def test_ten_hexes_of_road_are_free():
    # Along the road, 9,16 is 14 hexes from the base.
    case = table(["pavia tripoli"], FAR)
    assert case.allows("move pavia 9,16")
    assert not case.allows("move pavia 9,15")
    # 8,20 is 10, which leaves all four points for the desert.
    assert case.allows("move pavia 12,20")
    assert not case.allows("move pavia 13,20")


def test_the_road_may_be_joined_in_the_middle_of_a_move():
    case = table(["pavia 0,25"], FAR)
    assert case.allows("move pavia 9,16")
    assert not case.allows("move pavia 9,15")


@pytest.mark.parametrize("to", ["45,11", "52,24"])
def test_the_sea_and_the_depression_are_impassable(to):
    assert table(["21pz-3 47,19"], FAR).refusal(f"move 21pz-3 {to}") == "map"


def test_entering_an_escarpment_ends_the_move_and_leaving_one_is_free():
    case = table(["pavia 46,17", "trento 46,16"], FAR)
    assert case.allows("move pavia 46,16")
    assert not case.allows("move pavia 46,15")
    assert case.allows("move trento 46,20")


def test_the_road_crosses_an_escarpment_without_a_stop():
    assert table(["pavia sollum"], FAR).allows("move pavia 43,12")


def test_three_combat_units_stack_and_others_may_pass_through():
    case = table(["pavia 20,20", "trento 20,20", "savona 20,20", "bologna 19,20", "supply 19,20", "rommel 19,20"], FAR)
    assert case.refusal("move bologna 20,20") == "movement"
    assert case.allows("move bologna 23,20")
    case.play("move rommel 20,20", "move x-supply-1 20,20")


def test_rommel_adds_two_hexes_to_those_he_travels_with_once_a_turn():
    case = table(["rommel 15,22", "pavia 15,22", "ariete 21,22"], FAR)
    assert not case.allows("move pavia 20,22")
    assert not case.allows("group pavia 22,22")
    case = case.play("group pavia 21,22")
    assert case.unit("rommel").at == case.unit("pavia").at == Cell(21, 22)
    assert case.refusal("group ariete 29,22") == case.refusal("move ariete 29,22") == "movement"


def test_rommel_caught_alone_jumps_to_the_nearest_friend():
    case = table(["rommel 20,20", "pavia 16,20", "trento 10,20"], ["polish 24,20"], mover="allies")
    assert case.play("move polish 21,20").unit("rommel").at == Cell(16, 20)


@pytest.mark.parametrize(("start", "end"), [("tripoli", "31,8"), ("tobruk", "0,22")])
def test_sailing_between_base_and_tobruk_takes_a_turn(start, end):
    case = table([f"ariete {start}", "pavia 5,25", "supply 5,25"], FAR, holds="tobruk").play("sail ariete")
    assert not case.until(2).unit("ariete").on_map
    landed = case.until(2, phase="movement").unit("ariete")
    assert (landed.on_map, str(landed.at)) == (True, end)


def test_only_a_held_tobruk_and_the_base_are_ports():
    assert table(["ariete tripoli"], FAR).refusal("sail ariete") == "movement"
    assert table(["ariete benghazi"], FAR, holds="tobruk").refusal("sail ariete") == "movement"


def test_a_unit_stops_on_entering_a_zone():
    case = table(["pavia 19,20"], ["polish 21,20"])
    assert case.allows("move pavia 20,20")
    assert case.refusal("move pavia 21,20") == "combat"
    assert not case.allows("move pavia 22,19")


def test_a_unit_may_leave_a_zone_but_not_step_within_the_same_one():
    case = table(["pavia 20,20"], ["polish 21,20"])
    assert case.allows("move pavia 16,20")
    hemmed_in = table(["pavia 20,20"], ["polish 21,20", "7aus-1 18,20", "7aus-2 19,18", "4ind-5 19,22"])
    assert hemmed_in.words("move pavia") == {"19,20", "19,19", "19,21"}
    assert case.allows("move pavia 20,19")


def test_no_zone_reaches_out_of_a_fortress_or_into_one():
    assert table(["pavia 29,9"], ["polish tobruk"]).allows("move pavia 32,8")
    case = table(["pavia tobruk", "supply tobruk"], ["polish 31,9", "supply 31,9"], phase="combat")
    assert case.play("end").unit("pavia").on_map


def test_moving_next_to_an_unescorted_counter_captures_it():
    case = table(["ariete 18,20"], ["supply 21,20 35", *FAR]).play("move ariete 20,20")
    assert (case.days("axis"), case.days("allies")) == ({"21,20": 35}, {"66,28": 60})


def test_an_escort_or_a_fortress_protects_a_counter():
    assert not table(["ariete 18,20"], ["supply 21,20", "polish 21,20"]).play("move ariete 20,20").days()
    case = table(["ariete 29,9"], ["supply tobruk", *FAR])
    assert not case.play("move ariete 30,9").days()
    assert case.play("move ariete 31,8").days() == {"31,8": 60}


def test_an_owner_may_destroy_his_counter():
    case = table(["supply 20,20", "pavia 20,20"], FAR)
    assert not case.play("destroy x-supply-1").days()
    assert case.refusal("destroy pavia") == "supply"


CONQUERORS = ["ariete tripoli", "21pz-5 benghazi", "21pz-3 tobruk", "21pz-104 delta", "supply benghazi"]


def test_both_fortresses_and_both_bases_win_after_two_turns_running():
    case = table(CONQUERORS, FAR).until(2, phase="movement")
    assert not case.war.result
    assert case.play("end").war.result.winner == "axis"
    assert not case.play("move 21pz-3 31,9", "end").war.result


def test_a_base_in_an_enemy_zone_does_not_count():
    case = table(CONQUERORS, ["polish 66,16"], turn=2).changed(held={"axis": 1})
    case = case.play("destroy x-supply-1", "end")
    assert not case.war.result


def test_destroying_every_enemy_on_the_map_wins():
    case = table(["21pz-5 20,20", "supply 20,20"], ["polish 21,20", "7arm-4 due"], phase="combat")
    assert case.play("volley polish", "end").war.result.winner == "axis"


def test_the_allies_win_after_turn_38_whatever_else_the_axis_has():
    case = table(CONQUERORS, FAR, turn=38).until(38, "allies", "movement")
    assert not case.war.result
    assert case.play("end").war.result.winner == "allies"


@pytest.mark.parametrize(
    ("holds", "winner"), [("benghazi tobruk bardia sollum", "axis"), ("benghazi tobruk", "allies")]
)
def test_the_first_offensive_is_judged_by_places_after_eight_turns(holds, winner):
    scenario = "afrika-korps/first-offensive"
    case = table(["ariete 20,20"], FAR, turn=8, mover="allies", holds=holds, scenario=scenario)
    assert case.play("end").war.result.winner == winner
