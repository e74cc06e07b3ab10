from hc_tui.engine.orders import Group
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.high_command.staff.marching import march
from tests.rulesets.high_command.umpire_table import table


def marched(axis, guide, to, **rest):
    case = table(axis=axis, allies=["foot 45,23"], phase="movement", **rest)
    _, after = march(case.battle, Group(guide, Cell.read(to)))
    return {base.id: str(base.at) for base in after.troops(case.battle.mover)}


def test_a_division_keeps_its_shape_even_where_one_base_steps_into_anothers_place():
    after = marched(["hq 4,5", "motorised 8,5", "german-tank 12,5"], "hq", "8,5")
    assert after == {"hq": "8,5", "motorised": "12,5", "german-tank": "16,5"}


def test_it_goes_at_the_pace_of_its_guide_and_slower_bases_lag():
    division = ["italian-foot 4,5", "italian-tank 4,7"]
    assert marched(division, "italian-foot", "30,5") == {"italian-foot": "7,5", "italian-tank": "7,7"}
    assert marched(division, "italian-tank", "30,7") == {"italian-foot": "7,5", "italian-tank": "10,7"}


def test_it_leaves_other_divisions_alone():
    assert marched(["hq 4,5 in one", "foot 4,7 in two"], "hq", "6,5")["foot"] == "4,7"


def test_it_halts_in_front_of_mines_and_never_rolls():
    assert marched(["motorised 20,5"], "motorised", "26,5", allied_mines=["24,0 25,11"]) == {"motorised": "22,5"}
