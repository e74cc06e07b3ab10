"""Convoys, arrivals, replacements and the return of losses."""

import pytest

from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Source, Status
from hc_tui.rulesets.afrika_korps.rules.theatre import Port
from tests.rulesets.afrika_korps.strategic_table import table

STORES = ["supply 5,25"] * 3


def quay(axis=(), allies=(), **keywords):
    return table(
        ["savona 5,25", *STORES, *axis], ["polish 66,28", "supply 66,28", *allies], phase="shipping", **keywords
    )


def arrivals(case, name, last, dice=()):
    """What a unit has, and whether it is on the map, in each of its side's moves. The dice are for the first ships."""
    side, first, seen = case.unit(name).side, case.campaign.turn, {}
    for turn in range(first, last + 1):
        case = case.until(turn, side, "movement", dice=dice if turn == first + 1 else ())
        seen[turn] = case.unit(name)
    return seen


def landed(case, die):
    return bool(case.until(case.campaign.turn + 1, dice=[die]).told("crossed")[0].port)


def test_three_ships_take_twenty_days_each_and_land_next_turn_on_their_own_dice():
    case = quay().play("load 1 supply", "load 2 supply", "load 3 supply")
    assert case.words("load") == {"1", "2", "3"}
    assert case.until(2, dice=[3, 2, 6]).depot().stocks[Port.BASE] == 40


@pytest.mark.parametrize(("turn", "sunk_on"), [(1, 2), (6, 2), (7, 3), (16, 3), (17, 1), (37, 1)])
def test_the_sinkings_of_each_period(turn, sunk_on):
    case = quay(turn=turn).play("load 1 supply")
    assert (landed(case, sunk_on), landed(case, sunk_on + 1)) == (False, True)


@pytest.mark.parametrize(
    ("axis", "allies", "sunk_on"),
    [
        (["route 1"], [], 3),
        (["escort"], [], 1),
        ([], ["strike"], 3),
        (["escort"], ["strike"], 2),
        (["route 1"], ["strike"], 4),
    ],
)
def test_tobruk_the_escort_and_malta_each_change_the_die_by_one(axis, allies, sunk_on):
    case = quay(holds="tobruk").play("load 1 supply", *axis).until(1, "allies").play(*allies)
    assert (landed(case, sunk_on), landed(case, sunk_on + 1)) == (False, True)
    assert case.until(2, dice=[6]).depot().stocks[Port.TOBRUK if "route 1" in axis else Port.BASE] == 20


def test_ships_go_to_tobruk_only_while_it_is_held():
    assert quay().refusal("route 1") == "convoys"


@pytest.mark.parametrize(("side", "order", "other"), [("axis", "escort", "strike"), ("allies", "strike", "escort")])
def test_the_escort_and_the_strike_come_once_in_four_turns(side, order, other):
    case = quay(mover=side)
    assert case.refusal(other) == "convoys"
    case = case.play(order).until(4, side)
    assert case.refusal(order) == "convoys"
    assert case.until(5, side).allows(order)


@pytest.mark.parametrize(("axis", "allies", "die", "lands"), [(["escort"], [], 2, False), ([], ["strike"], 3, True)])
def test_the_escort_and_the_strike_last_for_one_convoy(axis, allies, die, lands):
    case = quay().play(*axis).until(1, "allies").play(*allies).until(2).play("load 1 supply")
    assert landed(case, die) == lands


def test_a_ship_takes_four_thousand_tons_and_a_unit_may_be_split():
    # 1,170 men, 30 AT guns, 30 field guns and 120 trucks weigh 5,940 tons.
    case = quay(["90lt-361 due"], turn=8).until(9).play("load 1 90lt-361")
    assert 3900 < case.play("end").told("sailed")[0].tons <= 4000
    assert case.play("load 2 90lt-361", "end").told("sailed")[0].tons == 2 * 1170 + 20 * (30 + 30 + 120)
    assert case.play("load 2 90lt-361").refusal("load 3 90lt-361") == "convoys"


def test_a_ship_takes_supply_or_cargo_and_not_both():
    case = quay(["sabratha due"], turn=8).until(9)
    assert case.play("load 1 supply", "load 1 sabratha", "end").told("sailed")[0].days == 0
    assert case.play("load 1 sabratha", "load 1 supply", "end").told("sailed")[0].tons == 0


def test_half_of_a_sunk_cargo_is_lost_and_half_goes_back():
    case = quay(["sabratha due"], turn=8).until(9).play("load 1 sabratha").until(10, dice=[1])
    half = {"man": 395} | dict.fromkeys(("lmg", "hmg", "mortar", "at-gun", "field-gun"), 10)
    assert case.told("crossed")[0].lost == half
    assert [(goods.items, goods.ready) for goods in case.depot().consignments] == [(half, 0)]


def test_a_unit_loads_from_six_turns_before_its_date_and_never_enters_early():
    case = quay(["sabratha due"], turn=7).until(8)
    assert case.refusal("load 1 sabratha") == "convoys"
    seen = arrivals(case.until(9).play("load 1 sabratha"), "sabratha", 15, [6])
    assert [turn for turn, unit in seen.items() if unit.on_map] == [15]
    assert seen[15].at == Cell(0, 22)


def test_a_unit_lands_a_month_before_use_and_its_vehicles_need_two_weeks_more():
    case = quay(["90lt-580 due"], turn=20).until(21).play("load 1 90lt-580")
    seen = arrivals(case, "90lt-580", 25, [6])
    assert [seen[turn].items for turn in (23, 24, 25)] == [{}, {"man": 210}, {"man": 210, "armoured-car": 60}]
    assert [turn for turn, unit in seen.items() if unit.on_map] == [25]


def test_a_unit_that_is_never_shipped_never_comes():
    assert not quay(["sabratha due"], turn=14).until(16).unit("sabratha").on_map


def test_15th_panzer_and_the_allies_need_no_ships():
    case = quay(["15pz-8 due"], ["7arm-4 due"], turn=2)
    assert [turn for turn, unit in arrivals(case, "15pz-8", 3).items() if unit.on_map] == [3]
    seen = arrivals(case, "7arm-4", 5)
    assert ([turn for turn, unit in seen.items() if unit.on_map], seen[5].at) == ([5], Cell(66, 15))
    assert case.until(2, "allies").refusal("load 1 supply") == "supply"


def test_arrivals_enter_at_a_held_port():
    case = quay(allies=["7arm-4 due"], turn=5, mover="allies")
    assert case.play("port", "end").unit("7arm-4").at == Cell(31, 8)
    assert quay(turn=5, mover="allies", holds="tobruk").refusal("port") == "reinforcements"
    assert (
        not quay(allies=["7arm-4 due"], turn=5, mover="allies", holds="tobruk delta").play("end").unit("7arm-4").on_map
    )


def test_a_flown_regiment_has_no_vehicles_or_guns_and_moves_four_until_its_trucks_come():
    case = quay(["90lt-55 due"], turn=20).until(21).play("fly 90lt-55", "load 1 90lt-55")
    seen = arrivals(case, "90lt-55", 25, [6])
    assert [turn for turn, unit in seen.items() if unit.on_map] == [23, 24, 25]
    assert seen[23].items == {"man": 790, "lmg": 20, "hmg": 20, "mortar": 20}
    assert [seen[turn].move for turn in (23, 24, 25)] == [4, 4, 7]


def test_one_german_regiment_is_flown_each_month():
    case = quay(["90lt-55 due", "90lt-200 due", "trieste due"], turn=20).until(21)
    assert case.refusal("fly trieste") == "reinforcements"
    case = case.play("fly 90lt-55", "fly 90lt-200", "end")
    assert len(case.told("flown")) == 1
    assert case.until(22).refusal("fly 90lt-55") == "reinforcements"
    assert case.until(23).allows("fly 90lt-55")


def test_local_goods_are_paid_for_at_once_and_take_a_month():
    case = quay(["ariete 6,25 50%"]).play("replace ariete all local")
    assert case.depot().points == {"home": 30_000, "local": 5_000 - 215 - 50 * 50}
    assert [unit.items["m13"] for unit in arrivals(case, "ariete", 3).values()] == [50, 50, 100]


def test_goods_from_italy_follow_the_rules_for_reinforcements():
    case = quay(["ariete 6,25 50%"]).play("replace ariete all home")
    assert case.depot().points == {"home": 30_000 - 215 - 50 * 50, "local": 5_000}
    seen = arrivals(case.play("load 1 ariete"), "ariete", 5, [3])
    assert [(seen[turn].items["man"], seen[turn].items["m13"]) for turn in (3, 4, 5)] == [
        (215, 50),
        (430, 50),
        (430, 100),
    ]


@pytest.mark.parametrize(
    ("route", "dice", "ready"), [([], [], 1 + 4 + 2), (["route 1"], [3], 1 + 1 + 2), (["route 1"], [2], None)]
)
def test_british_goods_go_safely_round_the_cape_or_quickly_through_the_mediterranean(route, dice, ready):
    case = quay(allies=["2arm-3 65,28 50%"], mover="allies").play("replace 2arm-3 man home", "load 1 2arm-3", *route)
    seen = arrivals(case, "2arm-3", 7, dice)
    assert next((turn for turn, unit in seen.items() if unit.items["man"] > 175), None) == ready


def test_nothing_is_ordered_above_establishment_or_for_a_unit_that_does_not_exist():
    case = quay(["ariete 6,25 50%", "littorio due"]).play("replace ariete m13 local")
    for order in ("savona all", "ariete m13", "ariete pz3", "littorio all", "pavia all"):
        assert case.refusal(f"replace {order} home") == "replacements"


def test_an_order_buys_only_what_there_are_points_for():
    case = quay(["ariete 6,25 50%"]).with_depot(points={Source.LOCAL: 170, Source.HOME: 0})
    assert case.refusal("replace ariete m13 home") == "replacements"
    case = case.play("replace ariete m13 local")
    assert (case.told("ordered")[0].items, case.depot().points["local"]) == ({"m13": 3}, 20)


def test_cancelling_returns_points_to_where_they_came_from_and_only_in_the_same_phase():
    case = quay(["ariete 6,25 50%"]).play("replace ariete m13 home", "replace ariete man local", "load 1 ariete")
    assert case.play("cancel ariete", "end").depot().points == {"home": 30_000, "local": 5_000}
    assert case.until(2, dice=[1]).refusal("cancel ariete") == "replacements"


@pytest.mark.parametrize(
    ("foes", "joins"), [("", True), ("21,20", False), ("22,20 18,20 21,18 19,18 21,22 19,22", False)]
)
def test_ready_goods_join_only_a_supplied_unit_outside_enemy_zones(foes, joins):
    case = quay(["21pz-5 20,20 50%"]).play("replace 21pz-5 man local").until(3)
    for name, at in zip(("7aus-1", "7aus-2", "4ind-5", "4ind-7", "4ind-11", "4ind-23"), foes.split(), strict=False):
        case = case.with_unit(name, status=Status.ON_MAP, at=Cell.read(at))
    assert case.play("end").unit("21pz-5").items["man"] == (590 if joins else 295)


def test_a_rolled_loss_comes_back_by_twentieths_with_fractions_carried_forward():
    allies = ["2arm-3 21,20", "polish 66,28", "supply 66,28"]
    case = table(["21pz-5 20,20", "supply 20,20", *STORES], allies, phase="combat")
    seen = arrivals(case.play("volley 2arm-3", dice=[1]), "2arm-3", 10)
    # Of 350 men and 80 tanks: 5% next turn, 25% after two months, and the loser's 25% after four.
    wanted = [(0, 0), *[(17, 4)] * 3, *[(105, 24)] * 4, *[(192, 44)] * 2]
    assert [(unit.items.get("man", 0), unit.items.get("crusader", 0)) for unit in seen.values()] == wanted
    assert [turn for turn, unit in seen.items() if unit.on_map] == [9, 10]
    assert seen[9].at == Cell(66, 15)


def test_the_side_that_holds_the_field_regains_half_after_four_months():
    allies = ["22-guards 21,20", "9aus-20 21,20", "supply 21,20"]
    case = table(["bologna 20,20", "savona 5,25", "supply 18,20", *STORES], allies, phase="combat")
    seen = arrivals(case.play("volley 22-guards", "lose 22-guards", dice=[2]), "22-guards", 9)
    assert [seen[turn].items["truck"] for turn in (2, 5, 8, 9)] == [4, 24, 24, 64]


@pytest.mark.parametrize(("strength", "enters"), [(40, False), (50, True)])
def test_a_shattered_unit_comes_back_at_half_strength(strength, enters):
    case = quay([f"ariete 6,25 {strength}%"], holds="tobruk").with_unit("ariete", status=Status.SHATTERED)
    unit = case.play("port", "end").unit("ariete")
    assert (unit.on_map, unit.at == Cell(0, 22)) == (enters, enters)


def test_flying_men_to_a_shattered_unit_does_not_bring_it_back_below_half():
    case = quay(["21pz-104 6,25"]).with_unit("21pz-104", status=Status.SHATTERED, items={})
    unit = case.play("replace 21pz-104 all home", "fly 21pz-104").until(3, phase="movement").unit("21pz-104")
    assert (unit.items["man"], unit.on_map) == (1170, False)
