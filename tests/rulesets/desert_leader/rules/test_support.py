"""Indirect fire, aircraft and flak."""

import pytest

from hc_tui.engine.dice import ScriptedDice
from hc_tui.engine.errors import Refusal
from hc_tui.rulesets.desert_leader.ruleset import RULESET
from hc_tui.sides import Side
from tests.rulesets.desert_leader.platoon_table import table

WALL = "10,0 10,10 east"


def plotting(axis, allies, **ground):
    return table(["br37 2,8", *axis], allies, phase="plot", morale="e", **ground)


def landing(case, dice):
    """On to the Axis vehicles of the next turn."""
    return case.until("allies", "vehicles").until("axis", "vehicles", dice)


@pytest.mark.parametrize(
    ("rolls", "effects"), [([4, 1], ["X", "DD"]), ([5, 2], ["-", "D"]), ([1, 3], ["X", "D"]), ([6, 4], ["-", "-"])]
)
def test_the_example_of_two_batteries_on_an_88_and_rifles_in_a_position(rolls, effects):
    case = plotting(["battery-9 -", "battery-9 -"], ["88mm 16,4", "german-rifle 16,4"], position="16,4", dunes="16,4 w")
    after = landing(case.play("plot x2 16,4", "plot x3 16,4"), rolls)
    attacks = [event for event in after.events if event.kind == "attacked"]
    assert [(each.column, each.hits[0].effect) for each in attacks] == list(zip((6, 4), effects, strict=True))
    assert not after.battle.plots


def test_indirect_fire_is_halved_on_armour_and_hits_whoever_is_there():
    case = plotting(["battery-12 -", "m13 14,4"], ["a13 16,4"]).play("plot x2 16,4").until("allies", "vehicles")
    stayed = case.until("axis", "vehicles", [2])
    assert stayed.fate("a1") == "dispersed"
    gone = case.play("move a1 18,4").until("axis", "vehicles")
    assert [event.kind for event in gone.events].count("wasted") == 1


@pytest.mark.parametrize(
    ("gun", "target", "may"),
    [
        ("mortar-81", 3, True),
        ("mortar-81", 14, True),
        ("mortar-81", 15, False),
        ("75mm", 8, False),
        ("75mm", 9, True),
        ("75mm-ig", 9, False),
    ],
)
def test_a_plot_is_within_range_and_a_howitzer_s_beyond_a_quarter_of_it(gun, target, may):
    case = plotting([f"{gun} 2,4"], [f"mg {target},4"], woods="2,4")
    assert (f"{target},4" in case.words("plot x2")) == may


def test_a_plot_needs_a_spotted_enemy_but_no_line_of_sight_of_its_own():
    hidden = plotting(["mortar-81 8,4"], ["mg 14,4"], ridges=WALL)
    assert (hidden.refusal("plot x2 14,4"), hidden.refusal("plot x2 9,4")) == ("spotting", "spotting")
    assert "14,4" in plotting(["mortar-81 8,4", "br37 12,8"], ["mg 14,4"], ridges=WALL).words("plot x2")


def test_a_gun_that_has_plotted_does_nothing_else_and_the_enemy_is_not_told():
    quiet = plotting(["mortar-81 8,4", "pz3g 9,4"], ["mg 12,4", "truck 13,4"])
    case = quiet.play("plot x2 12,4")
    assert case.view("allies") == quiet.view("allies")
    assert case.play("end").refusal("fire x2 a1") == "indirect-fire"
    assert case.until("axis", "infantry").refusal("move x2 7,4") == "indirect-fire"
    moving = case.until("allies", "vehicles").changed(answers={case.unit("x2").side: "1-2"})
    assert not moving.play("move a2 15,4", dice=[6]).unit("x2").spent


def test_a_dispersed_firer_drops_out():
    case = plotting(["mortar-81 8,4"], ["mortar-76 12,4"]).play("plot x2 12,4").until("allies", "fire")
    after = case.play("fire a1 x2", "resolve", dice=[5]).until("axis", "vehicles")
    assert (after.fate("x2"), after.battle.plots) == ("dispersed", ())


@pytest.mark.parametrize(
    ("rolls", "fates"),
    [
        ([2, 1], ["destroyed", "unharmed"]),
        ([3, 1, 1], ["unharmed", "destroyed"]),
        ([5, 4], ["unharmed"] * 2),
        ([6], ["unharmed"] * 2),
    ],
)
def test_shells_that_no_friend_can_see_land_scatter_or_are_lost(rolls, fates):
    case = plotting(["battery-15 -", "pz2 11,4"], ["2pdr 16,4", "2pdr 17,4"], ridges=WALL).play("plot x2 16,4")
    after = landing(case.until("axis", "vehicles").play("move x3 9,4"), rolls)
    assert [after.fate("a1"), after.fate("a2")] == fates


def test_shells_scatter_onto_friends():
    case = plotting(["battery-15 -", "pz2 11,4", "47mm 17,4 dispersed"], ["2pdr 16,4"], ridges=WALL)
    case = case.play("plot x2 16,4").until("axis", "vehicles").play("move x3 9,4")
    after = landing(case, [3, 1, 1])
    assert (after.fate("a1"), after.fate("x4")) == ("unharmed", "destroyed")


@pytest.mark.parametrize(("gun", "secret"), [("battery-9 -", True), ("mortar-81 8,4", True), ("50mm 8,4", False)])
def test_every_decision_of_a_side_with_indirect_weapons_is_secret_though_it_has_no_plot(gun, secret):
    case, asked = plotting([gun, "pz2 13,4"], ["mg 12,4", "a13 16,4"]), set()
    case = case.changed(answers={Side.AXIS: "ask"})
    while case.battle.now != "opportunity":
        case = case.play("move a2 14,4" if (case.battle.mover, case.battle.now) == ("allies", "vehicles") else "end")
        asked.add((case.battle.decider, RULESET.decision(case.battle).secret))
    assert asked == {("axis", secret), ("allies", False)}


def offered(view, *words):
    choices = RULESET.grammar.choices(view, words)
    return [words] * choices.complete + [order for word in choices.words for order in offered(view, *words, word)]


def known_to_the_allies(case):
    """All that they see, are offered, and are told of some orders that may be refused."""

    def reply(order):
        try:
            return RULESET.apply(case.battle, case.read(order), ScriptedDice([6] * 9)).reveals
        except Refusal as refusal:
            return refusal.reason, refusal.rule

    seen = [event for event in case.events if RULESET.seen(event, Side.ALLIES)]
    known = [case.view("allies"), RULESET.decision(case.battle), seen]
    if case.battle.decider == "allies":
        tries = ("fire a1 x2", "fire a2 x2", "fire x2 a1", "plot x2 12,4", "plot a3 8,4", "move x2 7,4", "move a2 8,4")
        known += [offered(case.view()), *map(reply, (*tries, "move a2 10,4", "overrun a2 x2", "assault a1 x2"))]
    return known


@pytest.mark.parametrize("answer", ["hold", "ask"])
@pytest.mark.parametrize("plots", [("plot x2 12,4",), ("plot x3 11,4",), ("plot x2 11,4", "plot x3 12,4")])
def test_plots_change_nothing_that_the_enemy_sees_is_offered_or_is_refused(plots, answer):
    quiet = plotting(["mortar-81 8,4", "battery-9 -"], ["mg 12,4", "a13 11,4", "mortar-76 14,4"])
    quiet = quiet.changed(answers={Side.AXIS: answer})
    pair, phases = (quiet, quiet.play(*plots)), set()
    # Up to the turn in which they land.
    while pair[0].battle.turn == 2:
        assert known_to_the_allies(pair[0]) == known_to_the_allies(pair[1])
        phases.add(now := (pair[0].battle.decider, pair[0].battle.now))
        order = "move a2 9,4" if now == ("allies", "vehicles") and not pair[0].unit("a2").used else "end"
        pair = tuple(case.play(order) for case in pair)
    assert {("allies", "plot"), ("allies", "fire"), ("allies", "infantry")} <= phases
    assert (("axis", "opportunity") in phases) == (answer == "ask")


def flying(allies, axis=("dive-bomber -",), **ground):
    return table(axis, allies, phase="air", morale="e", **ground)


@pytest.mark.parametrize(
    ("plane", "guns", "bombs"),
    [("dive-bomber", 1, 20), ("attack-bomber", 1, 20), ("fighter", 2, 0), ("fighter-bomber", 3, 5)],
)
def test_aircraft_attack_as_direct_fire_at_range_1_and_ignore_hull_down(plane, guns, bombs):
    case = flying(["truck 9,4", "a13 9,6"], [f"{plane} -"], position="9,6", ridges="9,6 east")
    assert (case.odds("strafe x1 a1")[0], case.refusal("strafe x1 a2")) == (guns, "weapons")
    if bombs:
        assert (case.odds("bomb x1 a1")[0], case.odds("bomb x1 a2")[::3]) == (2 * bombs, (bombs, 2))
    else:
        assert case.refusal("bomb x1 a1") == "aircraft"


def test_several_aircraft_combine_in_one_attack():
    case = flying(["uk-engineer 9,4"], ["fighter-bomber -", "fighter-bomber -", "fighter-bomber -"])
    orders = ("bomb x1 a1", "bomb x2 a1", "strafe x3 a1")
    assert case.odds(*orders) == (23, 10, "2-1", 0)
    after = case.play(*orders, "resolve", dice=[1])
    assert (after.fate("a1"), [after.unit(name).spent for name in ("x1", "x2", "x3")]) == ("destroyed", [True] * 3)


def test_a_surprise_air_strike_may_include_a_second_unit_in_a_town():
    case = flying(["mg 9,4 spotted", "mg 9,4"], ["dive-bomber -", "pz2 2,4"], town="9,4", force={"surprise": True})
    assert case.changed(turn=1).odds("bomb x1 a1", "include a2") == (40, 13, "3-1", 1)
    assert case.play("bomb x1 a1").refusal("include a2") == "spotting"


def test_an_aircraft_bombs_once_and_strafes_four_times_one_attack_a_turn():
    case = flying(["mg 9,4"], ["fighter-bomber -", "fighter -"]).play("bomb x1 a1", "resolve", dice=[6])
    assert (case.refusal("strafe x1 a-spare"), case.refusal("strafe x2 a1")) == ("aircraft", "aircraft")
    for _ in range(4):
        case = case.until("axis", "air")
        assert case.refusal("bomb x1 a1") == "aircraft"
        case = case.play("strafe x1 a1", "resolve", dice=[6])
    assert case.unit("x1").status == "removed"


def test_aircraft_see_all_but_what_is_in_cover_and_spot_for_nobody():
    case = flying(["mg 16,4", "mg 16,6"], ["dive-bomber -", "battery-10 -"], woods="16,6", ridges=WALL)
    assert case.words("bomb x1") == {"a1", "a-spare"}
    assert case.play("end").battle.phase == "vehicles"


@pytest.mark.parametrize(("roll", "hit"), [(2, "x2"), (3, "a1")])
def test_friends_beside_the_target_are_attacked_on_1_or_2(roll, hit):
    after = flying(["mg 9,4"], ["dive-bomber -", "br37 8,4"]).play("bomb x1 a1", "resolve", dice=[roll, 1])
    assert [name for name in ("x2", "a1") if after.fate(name) == "destroyed"] == [hit]


def test_the_enemy_chooses_among_the_friends():
    case = flying(["mg 9,4"], ["dive-bomber -", "br37 8,4", "pz2 10,4"]).play("bomb x1 a1", "resolve", dice=[1])
    assert (case.battle.decider, case.words("stray")) == ("allies", {"8,4", "10,4"})
    assert case.play("stray 10,4", dice=[1]).fate("x3") == "destroyed"


@pytest.mark.parametrize(
    ("gunners", "destroys", "damages"),
    [
        (["rifle"], 0, 1),
        (["german-20mm"], 0, 1),
        (["25mm-aa"], 1, 2),
        (["25mm-aa", "rifle"], 1, 2),
        (["40mm"], 1, 3),
        (["40mm", "scout"], 2, 4),
        (["40mm", "italian-20mm"], 2, 4),
        (["40mm", "25mm-aa"], 2, 5),
        (["quad-20mm"], 3, 6),
        (["quad-20mm", "german-20mm"], 3, 6),
        (["quad-20mm", "25mm-aa"], 4, 6),
    ],
)
def test_the_flak_table(gunners, destroys, damages):
    case = flying([f"{kind} 9,4" for kind in gunners], answer="ask").play("bomb x1 a1", "resolve")
    case = case.play(*(f"flak a{number} x1" for number in range(1, len(gunners) + 1)))
    for roll in range(1, 7):
        after = case.play("resolve", dice=[roll] + [6] * (roll > damages))
        assert after.unit("x1").status == (
            "destroyed" if roll <= destroys else "removed" if roll <= damages else "off-board"
        )
        assert after.unit("a1").spent or after.fate("a1") == "destroyed"


def test_flak_reaches_four_hexes_or_a_unit_s_own_range_and_aircraft_come_by_the_safest_hex():
    allies = ["a13 9,4", "40mm 12,4", "40mm 13,4", "rifle 10,4", "rifle 11,4", "40mm 9,4 spent"]
    assert flying(allies, answer="ask").play("bomb x1 a1", "resolve").words("flak") == {"a2", "a4"}


@pytest.mark.parametrize(("answer", "dice", "spent"), [("hold", [1], False), ("4-1", [6, 1], True)])
def test_a_standing_answer_to_fire_sets_off_aa_guns_but_not_small_arms(answer, dice, spent):
    after = flying(["truck 9,4", "40mm 9,4", "rifle 9,4"], answer=answer).play("bomb x1 a1", "resolve", dice=dice)
    assert (after.unit("a2").spent, after.unit("a3").spent, after.fate("a1")) == (spent, False, "destroyed")


@pytest.mark.parametrize(("option", "state", "fires"), [(False, "", False), (True, "", True), (True, "fired", False)])
def test_an_88_is_flak_of_30_by_option_unless_it_fired_in_its_own_phase(option, state, fires):
    case = flying(["truck 9,4", f"88mm 9,4 {state}"], answer="2-1").changed(dual_purpose=option)
    after = case.play("bomb x1 a1", "resolve", dice=[3])
    assert (after.fate("x1") == "destroyed", after.unit("a2").spent) == (fires, fires)


def test_having_fired_is_remembered_through_the_enemy_s_air_phase_and_no_longer():
    case = table(["88mm 2,4"], ["churchill 12,4", "fighter -"], phase="fire").play("fire x1 a1", "resolve", dice=[6])
    case = case.until("allies", "air")
    assert (case.unit("x1").fired, case.until("axis", "fire").unit("x1").fired) == (True, False)
