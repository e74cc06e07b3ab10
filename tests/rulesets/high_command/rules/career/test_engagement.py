import pytest
from attrs import evolve

from hc_tui.engine.dice import SeededDice
from hc_tui.geometry.grid import Area
from hc_tui.rulesets.high_command.rules import deployment, goals
from hc_tui.rulesets.high_command.rules.bases import Status
from hc_tui.rulesets.high_command.rules.battle import SETTING_UP, Phase
from hc_tui.rulesets.high_command.rules.career import divisions, enemy, engagement
from hc_tui.rulesets.high_command.rules.missions import Force
from hc_tui.rulesets.high_command.rules.traits import traits_of
from hc_tui.rulesets.high_command.ruleset import RULESET
from hc_tui.sides import Side
from tests.rulesets.high_command.ai.veteran_table import handed_over, in_phase
from tests.rulesets.high_command.mission_table import goal, mission
from tests.rulesets.high_command.rules.career.career_table import (
    appointed,
    at_the_desk,
    begun,
    casualties,
    give,
    preparing,
    small,
    with_division,
    with_war,
)
from tests.rulesets.high_command.umpire_table import play, set_up, table

USUAL = mission()


def marched(career):
    return give(at_the_desk(career), "end")


def on_mission(own, **changes):
    career = appointed()
    career = evolve(career, scenario=evolve(career.scenario, missions=career.scenario.missions | {"breakout": own}))
    return marched(preparing(career, **changes))


def with_forces(*forces, **fields):
    return evolve(USUAL, attacker=evolve(USUAL.attacker, forces=forces, **fields))


def test_the_divisions_come_as_they_are_with_all_their_traits_cards_and_aircraft():
    career = with_division(
        preparing(enemy_cards=("guns",)), "lorries", traits=("wary",), bases={"hq": 1, "motorised": 4}
    )
    career = with_war(career, commands={"panzers": evolve(career.appointment, trait="sharp")})
    plain, battle = marched(career).battle, give(at_the_desk(career), "buy zeal", "buy planes", "end").battle
    assert [key for key, each in battle.formations.items() if each.side is Side.AXIS] == ["tanks", "lorries", "boots"]
    assert sum(base.formation == "lorries" for base in battle.bases.values()) == 5
    assert [each.id for each in traits_of(battle.bases["lorries-m1"].kind)] == ["wary", "sharp", "keen"]
    assert battle.formations["red"].traits == ("tired",)
    assert battle.staff_cards == {Side.AXIS: ("planes",), Side.ALLIES: ("guns",)}
    assert battle.aircraft[Side.AXIS] == plain.aircraft[Side.AXIS] + 1
    assert battle.army(Side.ALLIES).manner == "raider"


def test_goals_that_count_bases_or_losses_are_scaled_to_the_army_that_they_are_about():
    listed = mission([goal("hold", 2), goal("exit", 6)], bonus=goal("destroy", 10), defence_bonus=goal("spare", 5))
    listed = evolve(listed, attacker=evolve(listed.attacker, forces=(Force(name="All", bases=20),)))
    # The mission lists 20 against 15, and 30 come against 45.
    battle = on_mission(listed, enemy=appointed().enemy[:3]).battle
    ours, theirs = (goals.aim_of(side, battle) for side in Side)
    assert [each.count for each in (*ours.goals, ours.bonus, theirs.bonus)] == [2, 9, 30, 15]


def test_the_quickest_divisions_go_to_the_force_that_has_furthest_to_go():
    forces = Force(name="Near", bases=20), Force(name="Far", bases=10, mounted_as="motorised", arrives=3)
    formations = on_mission(with_forces(*forces)).battle.formations
    assert [formations[each].arrives for each in ("tanks", "lorries", "boots")] == [3, 0, 0]


def test_with_more_forces_than_divisions_the_first_forces_are_filled():
    forces = (Force(name="Wave", bases=5 + turn, arrives=turn) for turn in (0, 2, 3, 4))
    formations = on_mission(with_forces(*forces)).battle.formations
    assert [formations[each].arrives for each in ("tanks", "lorries", "boots")] == [0, 2, 3]


def test_a_division_for_which_the_zone_has_no_room_comes_on_in_the_first_turn():
    case = on_mission(with_forces(Force(name="All", bases=30), zone=Area.read("0,14 3,19")))
    assert [case.battle.formations[each].arrives for each in ("tanks", "lorries", "boots")] == [0, 1, 1]
    assert len(set_up(case).battle.troops(Side.AXIS)) == 30


def test_the_dispatch_tells_each_divisions_losses_by_printed_type_and_its_kills():
    career = with_division(preparing(), "tanks", traits=("keen",))
    case = marched(career).with_status(Status.DESTROYED, "tanks-t1", "lorries-hq")
    case = case.with_status(Status.DISPERSED, "tanks-r1").with_status(Status.EXITED, "tanks-t2")
    over = RULESET.resign(case.game, Side.AXIS).state.battle
    returns = engagement.dispatch(evolve(case.game.career, kills={"tanks": 2}), over).returns
    assert returns["tanks"] == casualties(["german-tank"], ["recon"], kills=2)
    assert returns["lorries"] == casualties(overrun=True)


@pytest.mark.parametrize(("target", "dice", "kills"), [("foot", [5, 1], 1), ("foot", [5, 6], 0), ("hq", [5, 1], 0)])
def test_a_kill_is_a_base_knocked_out(target, dice, kills):
    after = play(table(["recon 10,5 in tanks"], [f"{target} 14,5", "recon 30,5"]), f"fire recon {target}", dice=dice)
    assert engagement.with_kills(preparing(), after.battle, after.events).kills.get("tanks", 0) == kills


def test_breaking_off_a_battle_leads_to_the_next_stop():
    case = set_up(marched(preparing()))
    case = play(case.with_status(Status.DISPERSED, "tanks-t1"), "break-off")
    while not case.game.stop:
        case = play(case, "end", seed=1)
    assert (case.game.career.confidence, case.game.career.diary[0].tolls[0].saved) == (5 - 3, 1)


def largest_armies():
    """A corps of three full divisions, and every division of its enemy's made as large."""
    career, full = appointed(side="allies"), {"hq": 1, "motorised": divisions.LARGEST - 1}
    return career, tuple(evolve(each, establishment=full, bases=full) for each in career.enemy)


@pytest.mark.slow
@pytest.mark.parametrize("mission_id", small().scenario.missions)
def test_every_shipped_place_has_room_to_set_up_the_largest_armies(mission_id):
    career, largest = largest_armies()
    house = begun().battle.house
    assert len(largest) == enemy.MOST_IN_BATTLE
    for place in career.scenario.places:
        for attacks in (True, False):
            ready = preparing(career, place=place, mission=mission_id, attacks=attacks, enemy=largest)
            battle, _ = engagement.begun(ready, house, SeededDice(1, ""))
            for step, due in enumerate(battle.plan.set_up if battle.phase in SETTING_UP else ()):
                if due.places == "troops":
                    setting_up = evolve(battle, step=step, mover=due.side, phase=Phase.DEPLOYMENT)
                    assert has_room(setting_up), (place, attacks, due.side)


@pytest.mark.slow
@pytest.mark.parametrize(("place", "attacks"), [("wadi-akarit", True), ("kasserine", True), ("el-alamein", False)])
def test_the_staff_sets_them_up_in_the_tightest_zones(place, attacks):
    career, largest = largest_armies()
    case = marched(preparing(career, place=place, mission="relief", attacks=attacks, enemy=largest))
    assert len(handed_over(case, in_phase("movement")).battle.troops(Side.ALLIES)) == 45


def has_room(battle):
    bases, berths = deployment.deploying(battle), deployment.berths(deployment.zone(battle.mover, battle), battle.table)
    return not bases or len(berths.intersection(deployment.places(bases[0], battle))) >= len(bases)
