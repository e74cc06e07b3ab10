"""Two positions that differ only in what a side may not know must look the same to it."""

import pytest
from attrs import evolve

from hc_tui.engine.dice import ScriptedDice, SeededDice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.orders import Fire, Group, Move, Volley
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.rules.notes import Notes
from hc_tui.rulesets.afrika_korps.rules.table.fire_orders import Engage
from hc_tui.rulesets.afrika_korps.rules.table.orders import TASKS, Detail, DetailGroup
from hc_tui.rulesets.afrika_korps.ruleset import RULESET
from hc_tui.sides import Side
from tests.rulesets.afrika_korps.stand_table import NIGHT, table

AXIS = ["rifles 10,5", "pz3 10,7", "mortar 8,5"]


def answer(case, order):
    """From the umpire, who holds the true position."""
    try:
        step = RULESET.apply(case.war, order, ScriptedDice())
    except Refusal as refusal:
        return refusal.reason, refusal.rule
    return RULESET.view(step.state, case.table.mover), RULESET.preview(case.view(), order)


def known(case, side):
    view = case.view(side)
    heard = [each for event in case.events if (each := RULESET.seen(event, Side(side)))]
    knowledge = [view, heard, RULESET.decision(case.war)]
    if view.deciding:
        own, foes = ([f"{prefix}{n}" for n in (1, 2, 3)] for prefix in ("xa" if side == "axis" else "ax"))
        orders = (
            *(kind(own[0], task) for kind in (Detail, DetailGroup) for task in TASKS),
            *(kind(name, foe) for kind in (Fire, Engage) for name in own for foe in foes),
            *(kind(name, Cell(15, 5)) for kind in (Move, Group) for name in (*own, *foes)),
            *map(Volley, foes),
        )
        knowledge += [answer(case, order) for order in orders]
        partials = ((), ("task", own[0]), ("volley",))
        knowledge += [RULESET.grammar.choices(view, partial) for partial in partials]
        knowledge.append(RULESET.advise(view, Notes(), "veteran", SeededDice(1, "staff")))
    return knowledge


def assert_alike(side, one, other, phases=4):
    for _ in range(phases):
        assert known(one, side) == known(other, side)
        one, other = one.play("end"), other.play("end")
    assert known(one, side) == known(other, side)


@pytest.mark.parametrize(
    ("hidden", "works"),
    [
        (["hmg 15,5 hidden", "truck 15,7 hidden +rifles group=2"], {}),
        (["at-gun 15,5 hidden"], {"hidden_trench": "15,5", "hidden_mines": "14,5", "hidden_wire": "14,4"}),
    ],
)
def test_undiscovered_troops_and_works(hidden, works):
    seen = "rifles 13,7"
    assert_alike("axis", table(AXIS, [seen], hour=NIGHT), table(AXIS, [seen, *hidden], hour=NIGHT, **works))


@pytest.mark.parametrize("order", ["move a1 17,9", "task a1 dig", "task a1 lay-wire", "task a1 lay-mines"])
def test_what_undiscovered_troops_do(order):
    case = table(AXIS, ["rifles 20,9 hidden"], hour=NIGHT).play("end")
    assert_alike("axis", case, case.play(order), phases=6)


@pytest.mark.parametrize(
    ("stand", "order"),
    [
        ("rifles", "task a1 sweep"),
        ("rifles", "task a1 cut-wire"),
        ("rifles", "task a1 bunker"),
        ("grant", "move a1 15,4"),
    ],
)
def test_known_works_that_undiscovered_troops_alter(stand, order):
    works = {"mines": "14,5", "wire": "15,4", "trench": "16,4"}
    case = table(AXIS, [f"{stand} 16,4 hidden"], hour=NIGHT, **works).play("end")
    moves = 5 if "bunker" in order else 2
    idle, busy = case.turn(moves=moves), case.turn(order, moves=moves)
    assert idle.view("allies").war.table.sites != busy.view("allies").war.table.sites
    assert known(idle, "axis") == known(busy, "axis")


def test_a_gap_is_found_from_beside_it():
    case = table(["rifles 10,5"], ["rifles 18,5 hidden"], hour=NIGHT, mines="15,5").turn("end", "task a1 sweep")
    assert case.view("axis").war.table.sites
    assert not case.turn("move x1 12,5").view("axis").war.table.sites


def test_the_orders_of_discovered_troops():
    case = table(AXIS, ["rifles 20,5"])
    assert known(case, "allies") == known(case.play("group x1 40,9", "task x3 dig", "task x2 north"), "allies")
    case = case.firing()
    assert known(case.play("end"), "allies") == known(case.play("fire x1 a1", "task x3 cover", "end"), "allies")


def test_a_side_is_not_told_that_it_has_been_discovered():
    case = table(["rifles 10,5 hidden"], ["rifles 30,5 hidden"]).play("end")
    assert_alike("axis", case.play("end", dice=[1, 1]), case.play("end", dice=[1, 6]), phases=2)


def test_the_enemy_s_card_and_his_ranging():
    case = table(["rifles 40,5"], ["hq 60,2 hidden", "mortar 62,5 hidden free"], ridge="61,0-61,23", move=6).firing([1])
    assert known(case.turn(dice=[1, 3]), "axis") == known(case.turn(dice=[4, 11]), "axis")


def test_where_passengers_got_in():
    one, other = (
        table(AXIS, ["truck 40,5", f"rifles {at} hidden"], hour=NIGHT).turn("end", "task a2 mount")
        for at in ("40,6", "42,5 north")
    )
    assert known(one, "axis") == known(other, "axis")


def test_an_undiscovered_command_that_breaks():
    case = table(AXIS, ["hq 60,2 hidden"], move=6).commanded("allies", men=6)
    assert known(case.turn(dice=[3]), "axis") == known(case.turn(dice=[12]), "axis")


def test_men_who_cross_mines_unhurt_are_neither_given_away_nor_told_if_they_are_seen():
    def crossing(words):
        case = table([f"lmg 10,5 {words}"], ["rifles 60,5"], mines="11,5")
        return case.play("task x1 rush", "move x1 14,5", "end", dice=[1, 1])

    assert known(crossing("hidden"), "axis") == known(crossing(""), "axis")
    assert known(crossing("hidden"), "allies")[1] == []


def watched(case):
    return RULESET.view(case.war, None), [each for event in case.events if (each := RULESET.seen(event, None))]


def test_a_spectator_is_not_told_which_stands_have_been_discovered():
    case = table(["rifles 10,5 hidden"], ["rifles 30,5 hidden"]).play("end")
    unfound, found = case.play("end", dice=[1, 1]), case.play("end", dice=[6, 6])
    assert [each.table.stands[name].spotted for each in (unfound, found) for name in ("x1", "a1")] == [0, 0, 1, 1]
    assert watched(unfound) == watched(found)


def test_nor_which_works():
    assert watched(table(AXIS, ["rifles 60,5"], trench="12,5")) == watched(
        table(AXIS, ["rifles 60,5"], hidden_trench="12,5")
    )


def test_nor_whether_men_who_cross_mines_unhurt_are_seen():
    cases = (table([f"lmg 10,5 {words}"], ["rifles 60,5"], mines="11,5") for words in ("hidden", ""))
    hidden, found = (case.play("task x1 rush", "move x1 14,5", "end", dice=[1, 1]) for case in cases)
    assert watched(hidden) == watched(found)


def test_a_shot_before_a_ride_in_a_hidden_truck_does_not_show_where_the_men_get_out():
    case = table(["truck 10,5 hidden +rifles"], ["rifles 60,5"], hour=NIGHT)
    (rider,) = case.table.passengers(case.table.stands["x1"])
    rider = evolve(rider, flashed=True, spotted=True)
    case = evolve(case, war=evolve(case.war, table=case.table.with_stands([rider]))).play("task x1 dismount", "end")
    assert case.table.stands[rider.id].on_table
    assert RULESET.view(case.war, None).war.table.stands == {}
