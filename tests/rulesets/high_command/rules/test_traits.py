from itertools import permutations

import pytest

from hc_tui.rulesets.high_command.rules import headquarters
from hc_tui.rulesets.high_command.rules.bases import Status
from hc_tui.rulesets.high_command.rules.events import GAP, HIT, SAVE, THROUGH, Salvage
from tests.rulesets.high_command.rules.trait_table import drilled, trait
from tests.rulesets.high_command.umpire_table import allowed, play, refused, table

SHOT = "fire foot motorised"


def duel(firer="foot", target="motorised 14,5", **position):
    return table([f"{firer} 10,5"], [target], **position)


def needs(case, words, throw):
    return case.preview(words).throws[throw].needs


def test_a_trait_is_only_for_its_arms():
    case = drilled(table(["foot 10,5", "german-tank 10,7"], ["motorised 14,6"]), trait(arms=["tank"], hit=1))
    assert [needs(case, f"fire {firer} motorised", HIT) for firer in ("foot", "german-tank")] == [5, 4]


def test_it_is_named_in_the_odds_of_a_throw_that_it_changes_and_no_other():
    throws = drilled(duel(), trait(hit=1), trait("legs", move=1)).preview(SHOT).throws
    assert [each.rule for each in throws[HIT].modifiers] == ["firing", "drill"]


def test_the_bent_throw_is_the_one_that_is_rolled():
    case = drilled(duel(), trait(hit=1))
    assert play(case, SHOT, dice=[3]).status("motorised") is Status.ON_TABLE
    assert play(case, SHOT, dice=[4, 5]).status("motorised") is Status.DESTROYED


@pytest.mark.parametrize(("target", "score"), [("motorised", 5), ("cruiser-tank", 3)])
def test_a_bonus_to_hit_may_be_against_some_arms_only(target, score):
    case = drilled(duel(target=f"{target} 14,5"), trait(hit=2, against=["tank"]))
    assert needs(case, f"fire foot {target}", HIT) == score


@pytest.mark.parametrize(("pips", "score"), [(4, 2), (-4, 6)])
def test_no_trait_makes_a_hit_better_than_2_or_worse_than_6(pips, score):
    assert needs(drilled(duel(), trait(hit=pips)), SHOT, HIT) == score


@pytest.mark.parametrize("pips", list(permutations([3, 2, -3])))
def test_traits_add_up_in_any_order(pips):
    traits = (trait(f"drill-{number}", hit=each) for number, each in enumerate(pips))
    assert needs(drilled(duel(), *traits), SHOT, HIT) == 3


def test_the_firers_traits_and_the_targets_are_added_before_the_limit():
    case = drilled(drilled(duel(), trait(hit=4)), trait("smoke", evades=2), formation="allies")
    assert needs(case, SHOT, HIT) == 3


def test_a_base_that_evades_is_harder_for_aircraft_to_hit_too():
    plain = duel(phase="movement")
    hidden = drilled(plain, trait(evades=1), formation="allies")
    assert needs(hidden, "strike motorised", HIT) == needs(plain, "strike motorised", HIT) + 1


@pytest.mark.parametrize(
    ("when", "firer", "target", "score"),
    [
        ("always", "foot", "", 5),
        ("sheltered", "foot", "", 6),
        ("sheltered", "foot", "dug-in", 3),
        ("shelled", "foot", "", 6),
        ("shelled", "artillery", "", 5),
    ],
)
def test_a_better_save_counts_when_its_trait_says(when, firer, target, score):
    case = duel(firer, f"motorised 14,5 {target}")
    case = drilled(case, trait(save=1, when=when), formation="allies")
    assert needs(case, f"fire {firer} motorised", SAVE) == score


def test_a_wadi_is_shelter():
    plain = duel(target="motorised 12,5", ground={"wadi": ["12,5 13,5"]})
    case = drilled(plain, trait(save=1, when="sheltered"), formation="allies")
    assert needs(case, SHOT, SAVE) == needs(plain, SHOT, SAVE) - 1


def test_no_trait_makes_a_save_better_than_2():
    assert needs(drilled(duel(target="motorised 14,5 dug-in"), trait(save=4), formation="allies"), SHOT, SAVE) == 2


def test_a_trait_that_pierces_allows_that_arm_no_save_however_good():
    case = drilled(duel(target="cruiser-tank 14,5"), trait("plate", save=3), formation="allies")
    case = drilled(case, trait(pierces=["tank"]))
    assert play(case, "fire foot cruiser-tank", dice=[5]).status("cruiser-tank") is Status.DESTROYED


def test_storming_takes_away_the_trench_and_whatever_a_trait_added_to_it():
    traits = trait("sangars", save=2, when="sheltered"), trait("wary", save=1)
    case = drilled(duel(target="motorised 14,5 dug-in"), *traits, formation="allies")
    assert needs(drilled(case, trait(knacks=["storms"])), SHOT, SAVE) == 5


@pytest.mark.parametrize(("inches", "furthest"), [(2, 15), (-2, 11)])
def test_a_trait_changes_the_move(inches, furthest):
    case = drilled(duel(target="motorised 40,5", phase="movement"), trait(move=inches))
    assert allowed(case, f"move foot {furthest},5")
    assert not allowed(case, f"move foot {furthest + 1},5")


def test_longer_range_needs_longer_sight_too():
    case = duel(target="motorised 18,5")
    assert refused(drilled(case, trait(spot=2)), SHOT) == "firing"
    assert refused(drilled(case, trait(range=2)), SHOT) == "spotting"
    assert allowed(drilled(case, trait(range=2, spot=2)), SHOT)


@pytest.mark.parametrize(("column", "is_within"), [(17, True), (18, False)])
def test_an_hq_may_command_further(column, is_within):
    case = drilled(table(["hq 2,5", f"foot {column},5"], ["motorised 40,5"]), trait(arms=["hq"], radius=3))
    assert headquarters.in_command(case.base("foot"), case.battle) == is_within


def test_picking_targets_passes_over_the_closest():
    case = table(["foot 10,5"], ["recon 13,5", "motorised 15,6"])
    assert not allowed(case, SHOT)
    assert allowed(drilled(case, trait(knacks=["picks-targets"])), SHOT)


def test_firing_over_needs_a_spotter_but_no_line_of_sight():
    hill, mortars = {"hill": ["12,5 13,5"]}, trait(arms=["infantry"], knacks=["fires-over"])
    case = table(["foot 10,5", "recon 20,5"], ["motorised 15,5"], ground=hill)
    assert refused(case, SHOT) == "line-of-sight"
    assert allowed(drilled(case, mortars), SHOT)
    assert refused(drilled(duel(target="motorised 15,5", ground=hill), mortars), SHOT) == "spotting"


def test_shared_spotting_uses_another_divisions_eyes():
    case = table(["artillery 10,5", "recon 18,5 in other"], ["motorised 24,5"])
    assert refused(case, "fire artillery motorised") == "spotting"
    assert allowed(drilled(case, trait(knacks=["shares-spotting"])), "fire artillery motorised")


@pytest.mark.parametrize(("column", "is_spotted"), [(13, True), (14, False)])
def test_a_base_that_hides_is_spotted_as_if_in_cover(column, is_spotted):
    case = drilled(duel(target=f"motorised {column},5"), trait(knacks=["hides"]), formation="allies")
    assert allowed(case, SHOT) == is_spotted


def test_firing_first_is_dug_in_fire_without_a_trench():
    case = table(["foot 10,5"], ["cruiser-tank 14,5", "motorised 14,6"], phase="movement")
    assert play(case, "end").stage == (1, "axis", "fire")
    ready = play(drilled(case, trait(arms=["tank"], knacks=["fires-first"]), formation="allies"), "end")
    assert ready.decision.reaction
    assert ready.offered("fire") == {"cruiser-tank"}


def test_those_who_dig_do_so_if_they_stand_still_with_no_enemy_within_6():
    axis = ["foot 10,2 as still", "foot 10,8 as moving", "foot 24,5 as near", "foot 37,5 as clear", "german-tank 4,5"]
    case = drilled(table(axis, ["motorised 30,5"], phase="movement"), trait(knacks=["digs"]))
    after = play(case, "move moving 11,8", "end")
    assert {str(trench.at) for trench in after.battle.trenches} == {"10,2", "37,5"}


def test_a_trait_helps_to_cross_mines_and_to_clear_them():
    plain = table(["motorised 22,5"], ["foot 44,5"], phase="movement", allied_mines=["24,0 25,11"])
    case = drilled(plain, trait(mines=2))
    assert needs(case, "move motorised 26,5", THROUGH) == 3
    assert play(case, "move motorised 26,5", dice=[3]).at("motorised") == "26,5"
    score = needs(plain, "clear motorised", GAP) - 2
    assert play(case, "clear motorised", dice=[score]).battle.gaps
    assert not play(case, "clear motorised", dice=[score - 1]).battle.gaps


def boxed(*traits, hq=""):
    axis = [f"hq 4,5 {hq}", "recon 6,8", "foot 0,0 dispersed", "german-tank 0,0 dispersed"]
    return drilled(table(axis, ["motorised 44,5"], mover="allies", phase="movement"), *traits)


@pytest.mark.parametrize(("roll", "left"), [(4, {"german-tank"}), (3, {"foot", "german-tank"})])
def test_a_formations_own_replacement_is_for_its_arm_and_besides_the_armys(roll, left):
    after = play(boxed(trait(arms=["infantry"], returns=4)), "end", dice=[roll])
    assert after.stage == (2, "axis", "replacement")
    assert after.offered("replace") == left


def test_it_is_rolled_for_once_though_the_trait_is_listed_twice():
    assert len(play(boxed(trait(returns=4), trait(returns=4)), "end", dice=[1]).told(Salvage)) == 1


def test_a_dispersed_hq_brings_nothing_back():
    assert not play(boxed(trait(returns=2), hq="dispersed"), "end").told(Salvage)


@pytest.mark.parametrize(("knacks", "phase"), [([], "movement"), (["deputy"], "replacement")])
def test_an_hq_with_a_deputy_does_not_use_the_armys_replacement(knacks, phase):
    axis = ["hq 4,5 dispersed", "recon 6,5", "hq 4,9 in other", "recon 6,9 in other", "foot 0,0 dispersed in other"]
    case = drilled(table(axis, ["motorised 44,5"], mover="allies", phase="movement"), trait(knacks=knacks))
    assert play(case, "end").stage == (2, "axis", phase)
