import pytest

from hc_tui.rulesets.afrika_korps.rules.state.campaign import Engagement
from hc_tui.rulesets.afrika_korps.rules.strategic import supply
from hc_tui.rulesets.afrika_korps.rules.theatre import Port
from hc_tui.sides import Side
from tests.rulesets.afrika_korps.strategic_table import table

FAR = ["polish 66,28", "supply 66,28"]


def test_a_quiet_turn_costs_fourteen_days_and_an_empty_counter_vanishes():
    assert table(["ariete 20,20", "supply 20,20"], FAR).play("end").days() == {"20,20": 46}
    assert table(["ariete 20,20", "supply 10,20 10", "supply 20,20"], FAR).play("end").days() == {"20,20": 56}


def test_a_rolled_battle_costs_both_sides_three_combat_days_from_the_nearest_counter():
    axis, allies = ["ariete 20,20", "supply 18,20", "supply 2,25"], ["7aus-1 21,20", "supply 25,20", *FAR]
    case = table(axis, allies, phase="combat").play("volley 7aus-1", "end", dice=[1])
    assert case.days() == {"18,20": 54, "2,25": 46}
    assert case.until(2).days("allies")["25,20"] == 54
    assert case.until(3).days("allies")["25,20"] == 54


def test_a_turn_has_at_most_fourteen_combat_days():
    case = table(["ariete 20,20", "supply 18,20"], ["7aus-1 21,20", *FAR], phase="combat")
    case = case.with_depot(engagements=(Engagement(case.unit("ariete").at, 12),))
    assert case.play("volley 7aus-1", "end", dice=[1]).days() == {"18,20": 60 - 14 * 3}


@pytest.mark.parametrize(("counter", "odds"), [("15,20", "4-1"), ("14,20", "1-3")])
def test_an_attack_at_one_to_two_or_better_needs_a_counter_within_five_hexes(counter, odds):
    case = table(["ariete 20,20", f"supply {counter}"], ["polish 21,20"], phase="combat")
    assert case.play("volley polish", dice=[6]).told("attacked")[0].odds == odds


def test_every_attacker_needs_the_counter_and_other_enemies_zones_bar_the_way():
    def odds(axis, allies=()):
        case = table(["bologna 20,20", *axis], ["polish 21,20", *allies], phase="combat")
        return case.play("volley polish", dice=[6]).told("attacked")[0].odds

    assert odds(["supply 15,20", "savona 22,20"]) == "1-3"
    assert odds(["supply 15,20"], ["7aus-1 17,19"]) == "1-3"
    assert odds(["supply 17,20", "savona 22,20", "pavia 20,19"]) == "1-3"
    assert odds(["supply 18,20", "savona 22,20"]) == "4-1"


def test_a_path_of_any_length_supplies_a_unit_unless_zones_cut_it():
    def is_supplied(allies):
        case = table(["ariete 60,20", "supply tripoli"], allies)
        return supply.is_supplied(case.unit("ariete"), case.campaign)

    assert is_supplied(["polish 59,20"])
    assert not is_supplied(["polish 59,20", "7aus-1 61,20"])


def test_the_unsupplied_may_only_defend_and_are_excused_their_attacks():
    case = table(["21pz-5 20,20"], ["polish 21,20", "supply 21,20"], phase="combat")
    assert case.refusal("fire 21pz-5 polish") == "unsupplied"
    assert case.play("end").unit("21pz-5").on_map


@pytest.mark.parametrize(("name", "turns"), [("21pz-104", 2), ("pavia", 1), ("ariete", 1), ("folgore", 1)])
def test_quiet_days_without_supply(name, turns):
    case = table([f"{name} 20,20"], FAR).until(turns, phase="movement")
    assert case.unit(name).on_map
    case = case.play("end")
    assert (case.unit(name).status, case.depot().recoveries) == ("surrendered", ())


def test_the_british_last_as_long_as_the_germans():
    allies = ["polish 21,20", "7aus-1 66,28"]
    case = table(["21pz-5 20,20", "21pz-3 22,20"], allies, mover="allies").with_unit("polish", hunger=2 * 13)
    assert supply.days_left(case.play("end").unit("polish")) == 28 - 13 - 14
    assert case.with_unit("polish", hunger=2 * 14).play("end").unit("polish").status == "surrendered"


@pytest.mark.parametrize(
    ("name", "days"), [("21pz-104", 7), ("ariete", 4), ("fascists", 4), ("trieste", 4), ("folgore", 4)]
)
def test_combat_days_without_supply(name, days):
    def after(unpaid):
        case = table([f"{name} 20,20", f"supply 20,20 {14 - unpaid}"], FAR).with_unit(name, combat_days=unpaid)
        return case.play("end").unit(name).status

    assert (after(days - 1), after(days)) == ("on-map", "surrendered")


@pytest.mark.parametrize(
    ("name", "gives_up"), [("pavia", 1), ("ariete", 0), ("fascists", 0), ("trieste", 0), ("21pz-3", 0)]
)
def test_ordinary_italians_surrender_if_attacked_without_supply(name, gives_up):
    case = table([f"{name} 20,20"], ["polish 21,20", "supply 21,20"], phase="combat", mover="allies")
    case = case.play(f"volley {name}", dice=[] if gives_up else [6])
    assert case.unit(name).status == ("surrendered" if gives_up else "on-map")
    assert case.depot().recoveries == ()


def test_an_army_that_cannot_pay_is_unsupplied_for_the_unpaid_share():
    case = table(["21pz-104 20,20", "supply 20,20 4"], FAR).play("end")
    assert (case.days(), supply.days_left(case.unit("21pz-104"))) == ({}, 28 - 10)


def test_resupply_resets_the_clock():
    case = table(["21pz-104 20,20"], FAR).until(2)
    assert supply.days_left(case.unit("21pz-104")) == 14
    assert supply.days_left(case.with_depot(stocks={Port.BASE: 20}).until(3).unit("21pz-104")) == 28


def test_the_allies_get_a_counter_each_turn_up_to_four_and_the_axis_none():
    def after(counters):
        allies = ["polish 66,28", *(f"supply 66,{20 + number}" for number in range(counters))]
        return table(["ariete 20,20"], allies, phase="shipping", mover="allies").play("end").days("allies")

    assert (after(3)["66,15"], len(after(3)), len(after(4))) == (60, 4, 4)
    assert not table(["ariete 20,20"], FAR, phase="shipping").play("end").days()


def test_landed_days_refill_counters_in_port_form_new_ones_up_to_three_and_wait():
    case = table(["ariete 20,20", "supply 20,20", "supply tripoli 50"], FAR, phase="shipping")
    case = case.with_depot(stocks={Port.BASE: 100}).play("end")
    assert [counter.days for counter in case.campaign.counters(Side.AXIS)] == [60, 60, 60]
    assert case.depot().stocks[Port.BASE] == 30
