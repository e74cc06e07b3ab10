"""Opportunity fire, overrun and close assault."""

import pytest

from hc_tui.rulesets.desert_leader.ruleset import RULESET
from tests.rulesets.desert_leader.platoon_table import table


def test_a_quarter_of_the_mover_s_factors_in_sight_allows_fire_and_dispersal_halts_it():
    # A Pz IIIg has 9, so one clear hex is not enough.
    case = table(["pz3g 2,4"], ["17pdr 8,4"], answer="1-2")
    assert not case.play("move x1 3,4").reveals
    after = case.play("move x1 6,4", dice=[4])
    assert (after.unit("x1").at, after.fate("x1"), after.unit("a1").spent) == ((4, 4), "dispersed", True)


def test_the_quarter_must_be_spent_without_leaving_sight():
    case = table(["pz3g 2,2"], ["17pdr 4,8"], answer="1-2", woods="4,3")
    assert case.play("move x1 3,2", "move x1 4,2", "move x1 5,2").fate("x1") == "unharmed"


def test_loading_counts_toward_the_quarter_and_fire_can_prevent_it():
    case = table(["halftrack 2,4", "br37 2,4"], ["2pdr 5,4"], answer="1-2").play("load x1 x2", dice=[3])
    assert (case.fate("x1"), case.fate("x2"), case.unit("x2").on_map) == ("dispersed", "unharmed", True)


def test_a_mover_in_cover_needs_no_spotting_and_is_attacked_alone():
    case = table(["pz1 2,4", "tiger 3,4"], ["2pdr 6,4"], answer="ask", woods="3,4").play("move x1 3,4")
    assert (case.odds("fire a1 x1"), case.refusal("fire a1 x2")) == ((6, 2, "3-1", 1), "opportunity-fire")


def test_firing_in_the_enemy_s_turn_forfeits_the_next():
    case = table(["tiger 2,4"], ["sherman 8,4", "grant 20,9"], answer="1-2").play("move x1 3,4", dice=[6])
    case = case.until("allies", "fire")
    assert (case.refusal("fire a1 x1"), case.play("end").refusal("move a1 9,4")) == ("sequence", "sequence")
    assert case.until("axis", "vehicles").unit("a1").is_ready


@pytest.mark.parametrize(("answer", "at"), [("1-1", (4, 4)), ("2-1", (5, 4)), ("3-1", None), ("hold", None)])
def test_a_standing_answer_fires_at_the_first_step_that_gives_its_odds(answer, at):
    after = table(["pz3g 2,4"], ["6pdr 7,4"], answer=answer).play("move x1 6,4", dice=[6] * bool(at))
    assert [event.at for event in after.events if event.rolls] == [at] * bool(at)
    assert (after.unit("x1").at, after.reveals) == ((6, 4), True)


def test_a_standing_answer_uses_the_fewest_units_that_make_the_best_odds():
    after = table(["pz2 2,4"], ["2pdr 6,4", "6pdr 6,4", "2pdr 6,4"], answer="2-1").play("move x1 3,4", dice=[6])
    assert [after.unit(name).spent for name in ("a1", "a2", "a3")] == [False, True, False]


def test_an_enemy_who_asks_decides_at_each_step_and_the_move_goes_on():
    case = table(["pz1 2,4"], ["2pdr 6,4", "a13 6,4"], answer="ask", ridges="6,4 e").play("move x1 5,4")
    assert (case.battle.decider, case.unit("x1").at) == ("allies", (3, 4))
    case = case.play("end")
    assert (case.battle.decider, case.unit("x1").at) == ("allies", (4, 4))
    assert case.play("answer hold", "end").unit("x1").at == (5, 4)
    assert case.play("fire a1 x1", "resolve", dice=[6]).battle.decider == "axis"


def test_the_enemy_s_standing_answer_is_not_in_the_view():
    assert table(["pz1 2,4"], answer="ask").view().battle.answers == table(["pz1 2,4"]).view().battle.answers


def test_an_enemy_who_asks_is_offered_an_attack_that_makes_1_to_4_only_when_combined():
    def moved(scouts):
        return table(["german-rifle 2,4"], ["scout 5,4"] * scouts, phase="infantry", answer="ask").play("move x1 3,4")

    assert (moved(1).battle.now, moved(2).battle.now) == ("infantry", "opportunity")
    assert moved(2).odds("fire a1 x1", "fire a2 x1") == (2, 8, "1-4", 0)
    assert moved(2).play("fire a1 x1", "fire a2 x1", "resolve", dice=[1]).unit("a2").spent


@pytest.mark.parametrize("order", ["move x1 4,4", "move x1 5,4", "overrun x1 a1"])
def test_only_the_mover_knows_the_rest_of_an_interrupted_move(order):
    case = table(["pz2 2,4"], ["2pdr 6,4"], answer="ask")
    short, long = case.play("move x1 3,4"), case.play(order)
    assert long.battle.now == "opportunity"
    assert (long.view("allies"), RULESET.view(long.battle, None)) == (
        short.view("allies"),
        RULESET.view(short.battle, None),
    )
    assert long.view("axis").battle.march.ahead


def test_a_quick_march_halves_the_defence_against_opportunity_fire():
    case = table(["german-rifle 2,4"], ["mg 5,4"], phase="infantry", answer="ask")
    assert case.play("move x1 3,4").odds("fire a1 x1")[1] == 8
    assert case.play("move x1 4,4").odds("fire a1 x1")[1] == 4


def test_the_example_of_a_matilda_overrunning_a_47mm():
    case = table(["matilda 2,4"], ["47mm 4,4"])
    assert case.odds("overrun x1 a1") == (6, 2, "4-1", -2)
    after = case.play("overrun x1 a1", "resolve", dice=[6])
    assert (after.fate("a1"), after.unit("x1").at, after.unit("x1").used) == ("destroyed", (3, 4), 4)


def test_overrunners_join_against_the_whole_stack_and_stop_there():
    case = table(["pz3g 2,4", "pz1 3,5", "pz3g 9,9"], ["rifle 4,4", "mg 4,4", "truck 10,9"], dunes="4,4 w")
    assert case.odds("overrun x1 a1", "overrun x2 a1") == (8, 10, "1-1", -2)
    begun = case.play("overrun x1 a1")
    assert [begun.refusal(order) for order in ("move x1 2,4", "end", "overrun x3 a3")] == [
        "sequence",
        "overrun",
        "overrun",
    ]
    assert begun.play("resolve", dice=[6]).refusal("overrun x2 a2") == "overrun"


@pytest.mark.parametrize(
    ("attacker", "defenders", "may"),
    [
        ("pz1", ["mg"], True),
        ("pz1", ["mg", "mg", "bren"], False),
        ("pz2", ["mg", "bren"], True),
        ("halftrack", ["truck"], True),
        ("pz4", ["mg"], False),
        ("bers", ["mg", "2pdr"], True),
        ("bers", ["truck"], False),
        ("axis-truck", ["mg"], False),
    ],
)
def test_who_may_overrun_whom(attacker, defenders, may):
    assert ("a1" in table([f"{attacker} 2,4"], [f"{kind} 4,4" for kind in defenders]).words("overrun x1")) == may


@pytest.mark.parametrize("ground", ["town", "woods", "mines", "trench", "block", "fort", "bridge"])
def test_ground_that_cannot_be_overrun(ground):
    assert table(["pz3g 2,4"], ["mg 4,4"], **{ground: "4,4"}).refusal("overrun x1 a1") == "overrun"


@pytest.mark.parametrize(
    ("ground", "may"), [("mines", False), ("block", False), ("fort", False), ("woods", True), ("position", True)]
)
def test_ground_that_an_overrun_cannot_come_out_of(ground, may):
    case = table(["pz1 3,4"], ["mg 4,4"], water="3,3 3,5 4,3 4,5 5,4", **{ground: "3,4"})
    assert ("a1" in case.words("overrun x1")) == may


def test_an_overrun_never_uses_the_road_rate_and_needs_2_factors_more():
    road = " ".join(f"{x},4" for x in range(10))
    assert table(["pz3g 2,4"], ["mg 6,4"], road=road).play("overrun x1 a1").unit("x1").used == 8
    case = table(["pz3g 2,4"], ["mg 7,4"], road=road)
    assert (case.refusal("overrun x1 a1"), case.play("move x1 6,4").refusal("overrun x1 a1")) == ("overrun", "roads")


def test_victims_fire_small_arms_at_an_overrunner_which_loses_its_cover_and_to_them_its_hull_down():
    allies = ["armoured-infantry 4,4", "armoured-infantry 4,3", "2pdr 6,4"]
    case = table(["pz2 3,4"], allies, answer="ask", town="3,4", ridges="3,4 e").play("overrun x1 a1")
    assert (case.odds("fire a1 x1"), case.refusal("fire a2 x1")) == ((4, 2, "2-1", 0), "opportunity-fire")
    assert case.odds("fire a3 x1") == (6, 2, "3-1", 2)
    stopped = case.play("fire a1 x1", "resolve", dice=[5])
    assert (stopped.fate("x1"), stopped.battle.overrun) == ("dispersed", None)
    assert case.play("end").battle.overrun.firers == ("x1",)


def test_an_overrunner_loses_its_improved_position():
    case = table(["pz2 3,4"], ["2pdr 4,4"], answer="ask", position="3,4 3,3")
    assert [case.play(order).odds("fire a1 x1")[3] for order in ("move x1 3,3", "overrun x1 a1")] == [2, 0]


@pytest.mark.parametrize(("ground", "may"), [("road", True), ("bridge", False)])
def test_there_is_no_overrun_out_of_the_bridge(ground, may):
    case = table(["pz1 3,4"], ["mg 4,4"], water="3,3 3,5 4,3 4,5 5,4", **{ground: "3,4"})
    assert ("a1" in case.words("overrun x1")) == may


def assaulting(axis, allies=("sherman 4,4",), **ground):
    return table(axis, allies, phase="assault", **ground)


def test_an_assault_is_at_full_strength_on_the_whole_stack_with_minus_2_or_minus_3():
    case = assaulting(["german-rifle 3,4", "german-rifle 5,4", "guas 4,3"], ["a13 4,4", "mg 4,4"], ridges="4,4 w")
    assert case.odds("assault x1 a1", "assault x2 a1") == (6, 7, "1-2", -2)
    assert case.odds("assault x1 a1", "assault x2 a1", "assault x3 a1") == (8, 7, "1-1", -3)
    after = case.play("assault x1 a1", "assault x2 a1", "resolve", dice=[1])
    assert (after.fate("a1"), after.fate("a2")) == ("destroyed", "destroyed")


@pytest.mark.parametrize(
    ("unit", "ground"),
    [
        ("mortar-81 3,4", {}),
        ("bers 3,4", {}),
        ("br37 3,4", {}),
        ("german-rifle 2,4", {}),
        ("german-rifle 3,4 spent", {}),
        ("german-rifle 3,4", {"mines": "3,4"}),
        ("german-rifle 3,4", {"mines": "4,4"}),
    ],
)
def test_who_cannot_assault(unit, ground):
    assert assaulting([unit], **ground).refusal("assault x1 a1") == "close-assault"


def test_an_mg_joins_only_with_an_assaulter_of_its_own_hex():
    case = assaulting(["german-rifle 3,4", "br37 3,4", "br37 5,4"], ["a13 4,4"]).play("assault x1 a1")
    assert case.words("assault") == {"x2"}
    assert case.play("assault x2 a1", "stand-down x1").refusal("resolve") == "close-assault"


def test_infantry_may_walk_a_hex_along_a_road_and_then_assault_once():
    case = table(
        ["german-rifle 2,4", "german-rifle 4,2"], ["a13 4,4", "a13 3,3"], phase="infantry", road="2,4 3,4", morale="e"
    )
    case = case.play("move x1 3,4", "end", "assault x1 a1", "resolve", dice=[6])
    assert case.words("assault") == {"x2"}


@pytest.mark.parametrize("moves", [(), ("move x1 3,3",)])
def test_there_is_no_assault_after_firing(moves):
    case = table(["german-rifle 3,4", "german-rifle 5,4"], ["rifle 4,4"], phase="fire")
    case = case.play("fire x1 a1", "resolve", dice=[6]).until("axis", "infantry").play(*moves, "end")
    assert (case.refusal("assault x1 a1"), case.words("assault")) == ("close-assault", {"x2"})


@pytest.mark.parametrize(("assaulters", "is_asked"), [(1, False), (2, True)])
def test_the_assault_phase_is_passed_over_unless_an_assault_could_reach_1_to_4(assaulters, is_asked):
    # Each attacks with 2, against a defence of 10.
    case = table(["italian-rifle 3,4"] * assaulters, ["uk-engineer 4,4"], phase="infantry").play("end")
    assert (case.battle.now == "assault") == is_asked
