"""What a sound player would do in small positions, and the staff must."""

import pytest
from attrs import evolve

from hc_tui.engine.dice import ScriptedDice
from hc_tui.engine.orders import Answer, Clear, Exit, Fire
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.desert_leader.ai import conduct
from hc_tui.rulesets.desert_leader.ai.doctrine import MARSHAL_ATTACKING
from hc_tui.rulesets.desert_leader.rules import sight
from hc_tui.rulesets.desert_leader.rules.assault import Assault
from hc_tui.rulesets.desert_leader.rules.indirect import PlotFire
from hc_tui.rulesets.desert_leader.rules.movement import Load, Sweep, Unload
from hc_tui.rulesets.desert_leader.rules.notes import Notes
from hc_tui.rulesets.desert_leader.rules.overrun import Overrun
from hc_tui.rulesets.desert_leader.rules.scenario import Points
from hc_tui.rulesets.desert_leader.ruleset import RULESET
from tests.rulesets.desert_leader.platoon_table import Case, table

NO_EXIT = {"points": Points()}


def phase(case, level="veteran"):
    """Play out the phase with every die a 6, and return the orders and the position."""
    given, notes, began = [], Notes(proposed=True), (case.battle.mover, case.battle.phase)
    while (case.battle.mover, case.battle.phase) == began and not case.battle.result:
        advice = RULESET.advise(case.view(), notes, level, ScriptedDice())
        notes = advice.notes
        for order in advice.orders:
            case = Case(RULESET.apply(case.battle, order, ScriptedDice([6] * 30)).state)
        given += advice.orders
    return given, case


@pytest.mark.parametrize(("tanks", "goes"), [(1, False), (3, True)])
def test_the_marshal_sends_trucks_on_only_once_it_has_twice_the_firepower(tanks, goes):
    _, after = phase(table(["truck 2,8", *["pz3j 2,2"] * tanks], ["2pdr 20,4"]), "marshal")
    assert (after.unit("x1").at.x > 4) == goes


@pytest.mark.parametrize(("enemy", "answer"), [("grant", "4-1"), ("mk6", "hold")])
def test_the_marshal_on_the_move_fires_in_the_enemy_s_turn_only_at_armour_that_matches_its_own(enemy, answer):
    case = table(["pz3j 2,2"], [f"{enemy} 20,4"]).changed(answers={})
    assert conduct.answer(case.battle, MARSHAL_ATTACKING) == (Answer(answer),)


def test_a_truck_picks_up_infantry_that_has_far_to_go_and_drives_on():
    orders, after = phase(table(["truck 2,4", "german-rifle 2,4"], ["mg 22,9"]))
    assert Load("x1", "x2") in orders
    assert after.unit("x1").at.x > 2


def test_infantry_gets_down_near_the_enemy_that_it_must_fight():
    orders, _ = phase(table(["halftrack 10,4 +german-rifle"], ["mg 13,4"], town="13,4", force=NO_EXIT))
    assert Unload("x1") in orders


def test_a_tank_that_faces_better_ones_goes_hull_down():
    case = table(["pz3j 5,4"], ["grant 12,4", "grant 12,4"], dunes="7,5 east", force=NO_EXIT)
    _, after = phase(case)
    assert sight.is_shielded(after.unit("x1").at, Cell(12, 4), after.battle.ground)


def test_firers_combine_to_reach_a_column_that_neither_could():
    orders, _ = phase(table(["50mm 4,4", "50mm 4,5"], ["matilda 8,4", "matilda 8,5"], phase="fire"))
    shots = [order for order in orders if isinstance(order, Fire)]
    assert [shot.unit for shot in shots] in (["x1", "x2"], ["x2", "x1"])
    assert shots[0].target == shots[1].target


def test_artillery_is_plotted_on_what_cannot_get_away():
    orders, _ = phase(table(["br37 2,8", "battery-10 -"], ["25pdr 14,4", "humber 14,8"], phase="plot"))
    assert PlotFire("x2", Cell(14, 4)) in orders


def test_engineers_lift_the_mines_that_they_stand_in():
    orders, _ = phase(table(["german-engineer 8,4"], ["mg 20,4"], phase="fire", mines="8,4"))
    assert Clear("x1") in orders


def test_the_flail_goes_to_the_mines_and_sweeps_them():
    case = table(["flail 7,4"], ["mg 20,9"], mines="8,4")
    orders, after = phase(case)
    if Sweep("x1") not in orders:
        fresh = evolve(after.unit("x1"), spent=False, used=0)
        orders, after = phase(case.changed(units=case.battle.units | {"x1": fresh}))
    assert Sweep("x1") in orders
    assert not after.battle.mines_at(Cell(8, 4))


def test_infantry_closes_with_a_gun_in_a_town_and_assaults_it():
    case = table(["german-rifle 8,4", "german-rifle 8,4"], ["2pdr 10,4"], phase="infantry", town="10,4", force=NO_EXIT)
    _, closed = phase(case)
    assert hexes.distance(closed.unit("x1").at, Cell(10, 4)) == 1
    orders, _ = phase(closed)
    assert {Assault("x1", "a1"), Assault("x2", "a1")} <= set(orders)


def test_tanks_overrun_a_gun_in_the_open():
    orders, _ = phase(table(["pz3j 8,4", "pz3j 8,5"], ["25pdr 10,4"], force=NO_EXIT))
    assert any(isinstance(order, Overrun) for order in orders)


@pytest.mark.parametrize(("force", "leaves"), [(None, True), (NO_EXIT, False)])
def test_a_unit_leaves_the_map_only_where_that_scores(force, leaves):
    orders, _ = phase(table(["pz3j 23,9"], ["mg 12,9"], force=force))
    assert (Exit("x1") in orders) == leaves


def test_firing_everything_is_not_offered_against_a_target_that_it_cannot_harm():
    # 3 against 8 is 1-3, and with +2 for the position no roll has any effect.
    case = table(["german-rifle 4,4"], ["italian-rifle 5,4", "italian-rifle 4,3"], phase="fire", position="5,4")
    assert case.words("volley") == {"a2"}


def test_the_best_armed_of_a_stack_is_the_one_drawn():
    case = table(["truck 4,4", "pz3j 4,4"])
    assert RULESET.presenter.scene(case.view()).map.counter_at(Cell(4, 4)).id == "x2"
