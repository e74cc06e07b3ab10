"""The four kinds of staff action, the refit table, and what the enemy may know of them."""

import pytest

from hc_tui.engine.dice import ScriptedDice, SeededDice
from hc_tui.rulesets.afrika_korps.rules.mediterranean import refit
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Status
from hc_tui.rulesets.afrika_korps.rules.strategic import losses, supply
from hc_tui.rulesets.afrika_korps.ruleset import RULESET
from hc_tui.sides import Side
from tests.conformance.playing import offered_orders
from tests.games import shipped_scenario
from tests.rulesets.afrika_korps.strategic_table import SCENARIO, Case, staff


def stock(case, side):
    return supply.stock(Side(side), case.campaign)


def shattered(case, name="ariete"):
    campaign, _ = losses.eliminate(case.campaign, [case.unit(name)])
    return case.changed(units=campaign.units, depots=campaign.depots)


def test_each_side_has_one_action_in_the_first_turn_of_a_month():
    case = staff().play("g4 supply")
    assert case.refusal("g2 spy") == "staff-actions"
    assert case.until(1, "allies", "staff").allows("g2 spy")
    assert not case.until(2).until(2, "allies").told("drew")
    assert case.until(3, phase="staff").allows("g2 spy")


def test_an_action_that_is_not_taken_is_lost():
    assert not staff().until(3, phase="staff").play("g4 supply").allows("g4 supply")


def test_the_plain_campaign_has_no_staff_phase_and_rolls_nothing_for_one():
    case = Case(RULESET.start(shipped_scenario(SCENARIO).scenario, {}, ScriptedDice()).state)
    assert (case.campaign.phase, case.campaign.affairs) == ("shipping", None)
    assert case.refusal("g4 supply") == "orders"
    assert not case.until(3, "allies", dice=ScriptedDice()).told("drew")


def test_g1_brings_a_reinforcement_forward_a_turn():
    case = staff(allies=["7arm-4 due"], month="1941-05", mover="allies")
    assert not case.until(4, "allies", "movement").unit("7arm-4").on_map
    assert not case.play("g1 7arm-4").until(3, "allies", "movement").unit("7arm-4").on_map
    assert case.play("g1 7arm-4").until(4, "allies", "movement").unit("7arm-4").on_map
    assert case.refusal("g1 polish") == "staff-actions"


def test_g1_brings_a_replacement_order_forward_a_turn():
    case = staff(["ariete 5,25 50%"]).until(2).play("replace ariete all local").until(3, phase="staff")
    assert case.until(3, phase="movement").unit("ariete").items == case.unit("ariete").items
    assert case.play("g1 ariete").until(3, phase="movement").unit("ariete").points > case.unit("ariete").points


def test_g2_reveals_the_enemys_convoy():
    case = staff().play("end", "load 1 supply", "load 2 supply", "escort").until(1, "allies", "staff")
    (report,) = case.play("g2 spy").told("spied")
    assert (report.ships, report.days, report.routes, report.escorted) == (2, 40, ("base", "base"), True)


@pytest.mark.parametrize(("die", "lost"), list(enumerate([0, 0, 0, 10, 10, 10], 1)))
@pytest.mark.parametrize(("mover", "enemy"), [("axis", "allies"), ("allies", "axis")])
def test_a_raid_destroys_ten_days_on_four_or_more(die, lost, mover, enemy):
    case = staff(mover=mover)
    assert stock(case, enemy) - stock(case.play("g2 raid", dice=[die]), enemy) == lost


def test_g3_gives_one_stack_two_hexes_for_one_turn():
    case = staff(["pavia 20,20", "ariete 20,20", "trento 20,21"]).play("g3 march pavia").until(1, phase="movement")
    assert [case.unit(name).move for name in ("pavia", "ariete", "trento")] == [6, 8, 4]
    assert case.allows("move pavia 26,20")
    assert not case.allows("move pavia 27,20")
    assert not case.until(2, phase="movement").allows("move pavia 25,20")


def test_g3_gives_one_stack_a_column():
    def odds(*orders):
        case = staff(["21pz-104 20,20", "supply 20,20"], ["7aus-1 21,20"]).play(*orders).until(1, phase="combat")
        return case.play("volley 7aus-1", dice=1).told("attacked")[0].odds

    assert (odds(), odds("g3 assault 21pz-104")) == ("3-1", "4-1")


@pytest.mark.parametrize(
    ("axis", "allies", "needs"),
    [([], [], 3), (["g3 protect convoy"], [], 2), ([], ["g3 harry convoy"], 4), (["g3 harry convoy"], [], 3)],
)
def test_g3_at_sea_bears_on_this_turns_convoy_alone(axis, allies, needs):
    case = staff().play(*axis, "end", "load 1 supply").until(1, "allies", "staff").play(*allies)
    assert not case.until(2, dice=[needs - 1]).told("crossed")[0].port
    assert (case := case.until(2, dice=[needs])).told("crossed")[0].port
    assert case.play("load 1 supply").until(3, dice=[6]).told("crossed")[0].roll.throw.needs == 3


@pytest.mark.parametrize("side", ["axis", "allies"])
def test_g4_gains_ten_days_once(side):
    case = staff(mover=side)
    # Under its limit of counters, the Axis can bring what lands on to the map.
    case = case.changed(units={key: unit for key, unit in case.campaign.units.items() if key != "x-supply-3"})
    with_it, without = (case.play(*orders).until(1, side, "movement") for orders in (["g4 supply"], []))
    assert stock(with_it, side) - stock(without, side) == 10
    assert stock(with_it.until(2, side, "movement"), side) - stock(without.until(2, side, "movement"), side) == 10


@pytest.mark.parametrize(
    ("row", "refits", "damages", "destroys"),
    [("battleship", 1, 1, 4), ("naval", 1, 2, 3), ("air", 1, 3, 2), ("land", 2, 2, 2)],
)
def test_each_row_of_the_refit_table(row, refits, damages, destroys):
    printed = ["refit"] * refits + ["damage"] * damages + ["destroy"] * destroys
    assert [refit.result(row, die) for die in range(1, 7)] == printed


@pytest.mark.parametrize("die", [1, 2])
def test_a_refit_returns_a_unit_at_half_strength_out_of_its_recoveries(die):
    case = shattered(staff(["ariete 20,20"]))
    after = case.play("g4 ariete", dice=[die])
    whole = case.unit("ariete").formation.establishment
    assert after.unit("ariete").items == {item: number // 2 for item, number in whole.items()}
    # Eleven twentieths were to come back.
    assert refit.pending(after.unit("ariete"), after.campaign) == whole
    assert after.until(1, phase="movement").unit("ariete").on_map


@pytest.mark.parametrize("die", [3, 4])
def test_damage_changes_nothing_and_may_be_tried_again(die):
    case = shattered(staff(["ariete 20,20"]))
    after = case.play("g4 ariete", dice=[die])
    assert (after.unit("ariete"), after.depot()) == (case.unit("ariete"), case.depot())
    assert after.until(3, phase="staff").allows("g4 ariete")


@pytest.mark.parametrize("die", [5, 6])
def test_destroy_loses_that_units_recoveries_alone(die):
    case = shattered(shattered(staff(["ariete 20,20", "pavia 20,20"])), "pavia").play("g4 ariete", dice=[die])
    assert {each.unit for each in case.depot().recoveries} == {"pavia"}
    assert case.unit("ariete").status is Status.SHATTERED
    assert case.until(3, phase="staff").refusal("g4 ariete") == "refit"


def test_only_a_shattered_unit_is_refitted():
    assert staff(["ariete 20,20 50%"]).refusal("g4 ariete") == "refit"


def known(case, side):
    told, view = [RULESET.decision(case.war)], case.view(side)
    for viewer in (Side(side), None):
        told += [RULESET.view(case.war, viewer), [e for event in case.events if (e := RULESET.seen(event, viewer))]]
    for words in offered_orders(RULESET.grammar, view, SeededDice(0, "told"), each=2):
        told += [words, RULESET.preview(view, RULESET.grammar.read(view, words))]
    return told


def assert_alike(one, other, side="allies"):
    """At once, and in the enemy's own staff phase."""
    assert known(one, side) == known(other, side)
    turn = one.campaign.turn + 2 * (side == "axis")
    assert known(one.until(turn, side, "staff"), side) == known(other.until(turn, side, "staff"), side)


@pytest.mark.parametrize(
    "order", ["g1 90lt-55", "g2 spy", "g3 march savona", "g3 assault savona", "g3 protect convoy", "g3 harry convoy"]
)
def test_a_secret_axis_action_does_not_reach_the_allies(order):
    case = staff(["90lt-55 due"])
    assert_alike(case.play(order), case)


@pytest.mark.parametrize("order", ["g1 1arm-2", "g2 spy", "g3 assault polish", "g3 harry convoy"])
def test_a_secret_allied_action_does_not_reach_the_axis(order):
    case = staff(allies=["1arm-2 due"], mover="allies")
    assert_alike(case.play(order), case, "axis")


@pytest.mark.parametrize(("order", "dice"), [("g4 supply", []), ("g4 ariete", [1]), ("g4 ariete", [6])])
def test_a_g4_is_not_known_until_something_comes_on_to_the_map(order, dice):
    case = shattered(staff(["ariete 20,20"]))
    assert known(case.play(order, dice=dice), "allies") == known(case, "allies")


def test_markers_that_are_drawn_held_or_put_back_do_not_reach_the_enemy():
    assert_alike(staff(held="student mare-nostrum"), staff())
    assert_alike(staff(held="student").play("discard student"), staff())
    assert_alike(staff(mover="allies", held="stirling"), staff(mover="allies"), "axis")
    eve = staff().until(2, "allies", "movement")
    assert_alike(eve.play("end", dice=ScriptedDice([3])), eve.play("end"))


def test_the_use_that_is_made_of_student_is_not_known():
    early, late = (staff(month=month, held="student").play("play student") for month in ("1941-06", "1943-01"))
    assert_alike(early.play("g3 raise division"), early.play())
    assert known(late.play("g3 deploy student-regiment"), "allies") == known(late.play(), "allies")
