from hc_tui.engine.orders import Fire
from hc_tui.rulesets.high_command.ai.doctrine import MARSHAL, RECRUIT, VETERAN
from hc_tui.rulesets.high_command.ai.gunnery import air_strikes, best_shot
from hc_tui.rulesets.high_command.rules.air import Strike
from hc_tui.rulesets.high_command.rules.headquarters import Replace
from hc_tui.rulesets.high_command.rules.victory import Claim
from tests.rulesets.high_command.ai.veteran_table import advice
from tests.rulesets.high_command.umpire_table import play, table


def test_artillery_picks_the_dearest_target_that_is_spotted():
    case = table(axis=["artillery 10,5"], allies=["foot 13,5", "cruiser-tank 16,5"])
    assert best_shot(case.battle) == Fire("artillery", "cruiser-tank")


def test_of_two_equally_close_it_shoots_the_one_in_the_open():
    case = table(axis=["foot 10,5"], allies=["motorised 14,4 dug-in", "motorised 14,6"])
    assert best_shot(case.battle).target == "motorised-2"


def test_all_but_the_recruit_fire_first_with_the_base_that_has_no_other_target():
    case = table(axis=["foot 14,3", "foot 10,5"], allies=["motorised 14,5", "motorised 18,3"])
    assert [best_shot(case.battle, doctrine).unit for doctrine in (RECRUIT, VETERAN, MARSHAL)] == [
        "foot",
        "foot-2",
        "foot-2",
    ]


def test_it_prefers_a_base_out_of_command():
    case = table(axis=["foot 10,5"], allies=["hq 25,3", "motorised 14,4", "motorised 14,6"])
    assert best_shot(case.battle).target == "motorised-2"


def test_it_prefers_a_base_that_an_earlier_shot_has_put_out_of_command():
    case = table(axis=["foot 10,3", "recon 16,0"], allies=["hq 19,0", "motorised 14,2", "motorised 14,4"])
    assert best_shot(case.changed(acted=("recon",)).battle) == Fire("foot", "motorised")
    assert best_shot(play(case, "fire recon hq", dice=[5, 1]).battle) == Fire("foot", "motorised-2")


def test_artillery_waits_to_see_what_the_others_leave():
    case = table(axis=["artillery 10,5", "foot 12,5"], allies=["motorised 16,5"])
    assert best_shot(case.battle).unit == "foot"


def test_aircraft_go_for_a_tank_beyond_the_flak():
    allies = ["hq 40,2", "cruiser-tank 38,2", "foot 30,18", "cruiser-tank 30,20"]
    case = table(axis=["foot 2,2"], allies=allies, phase="movement")
    assert air_strikes(case.battle)[0] == Strike("cruiser-tank-2")


def test_it_calls_only_the_aircraft_that_are_free():
    case = play(table(axis=["foot 2,2"], allies=["motorised 40,2"], phase="movement"), "strike motorised")
    assert [order for order in advice(case) if isinstance(order, Strike)] == [Strike("motorised")]


def test_it_replaces_the_dearest_base():
    axis = ["hq 5,5", "foot 8,5", "motorised 0,0 dispersed", "german-tank 0,0 dispersed", "88mm 0,0 dispersed"]
    assert advice(table(axis=axis, allies=["foot 40,5"], phase="replacement")) == (Replace("german-tank"),)


def test_it_claims_victory_once_the_supply_bases_are_gone():
    case = table(axis=["foot 30,5"], allies=["motorised 34,5", "supply-base 41,3 destroyed"])
    assert advice(case) == (Claim(),)
