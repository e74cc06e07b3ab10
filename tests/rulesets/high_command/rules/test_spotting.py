"""Spotting and lines of sight. Artillery is the usual firer here, since its range never gets in the way."""

import pytest

from hc_tui.rulesets.high_command.rules.pages import Rule
from tests.rulesets.high_command.umpire_table import allowed, play, refused, table

COVER = ["hill", "wood", "village"]


def furthest_spotted(spotter, target="foot", on=None, target_on=None):
    """How many inches due east a spotter at 10,10 can direct its division's guns."""

    def spotted(inches):
        x = 10 + inches
        ground = {}
        for kind, area in ((on, "5,10 10,11"), (target_on, f"{x},10 {x + 5},11")):
            if kind:
                ground.setdefault(kind, []).append(area)
        battle = table(["artillery 16,17 as guns", spotter], [f"{target} {x},10 as target"], ground=ground)
        return allowed(battle, "fire guns target")

    return max(inches for inches in range(2, 16) if spotted(inches))


@pytest.mark.parametrize(("spotter", "inches"), [("foot", 6), ("hq", 6), ("88mm", 6), ("tiger", 6), ("recon", 9)])
def test_recon_spots_at_22_and_a_half_cm_and_all_others_at_15(spotter, inches):
    assert furthest_spotted(f"{spotter} 10,10") == inches


def test_a_target_in_range_that_nobody_has_spotted_is_safe():
    assert refused(table(["88mm 10,5"], ["foot 17,5"]), "fire 88mm foot") == Rule.SPOTTING


def test_a_division_does_not_spot_for_another():
    battle = table(["artillery 10,5 in 15pz", "recon 20,5 in 21pz"], ["foot 26,5"])
    assert refused(battle, "fire artillery foot") == Rule.SPOTTING


def test_an_attached_formation_shares_spotting_both_ways():
    hq = "hq 2,2 in 15pz"
    for guns, eyes in (("in 15pz", "in 501 under 15pz"), ("in 501 under 15pz", "in 15pz")):
        assert allowed(
            table([hq, f"artillery 10,5 {guns}", f"recon 20,5 {eyes}"], ["foot 26,5"]), "fire artillery foot"
        )


@pytest.mark.parametrize("status", ["dispersed", "destroyed"])
def test_a_base_that_is_off_the_table_spots_nothing(status):
    battle = table(["artillery 10,5", f"recon 20,5 {status}"], ["foot 26,5"])
    assert refused(battle, "fire artillery foot") == Rule.SPOTTING


def test_a_supply_base_spots_nothing():
    assert refused(table(["artillery 2,20", "supply-base 5,15"], ["foot 8,15"]), "fire artillery foot") == Rule.SPOTTING


def test_a_dispersed_hq_still_spots():
    assert furthest_spotted("hq 10,10 dispersed") == 6


def test_spotting_is_checked_afresh_at_each_shot():
    battle = table(["artillery 14,5", "foot 20,5"], ["hq 26,5", "recon 20,8"])
    assert allowed(battle, "fire artillery hq")
    after = play(battle, "fire foot hq", dice=[5, 1])
    assert refused(after, "fire artillery hq") == Rule.SPOTTING


@pytest.mark.parametrize("cover", COVER)
@pytest.mark.parametrize("target", ["foot", "cruiser-tank"])
def test_cover_takes_7_and_a_half_cm_off_the_range_at_which_any_base_is_spotted(cover, target):
    assert furthest_spotted("foot 10,10", target, target_on=cover) == 3
    assert furthest_spotted("recon 10,10", target, target_on=cover) == 6


@pytest.mark.parametrize("at", ["17,10", "18,9"])
def test_a_base_in_cover_can_be_spotted_from_outside_the_stand_off(at):
    battle = table([f"foot {at}"], ["motorised 20,10"], ground={"wood": ["20,10 25,11"]})
    assert allowed(battle, "fire foot motorised")


def test_cover_does_not_hide_a_supply_base():
    assert furthest_spotted("foot 10,10", "supply-base", target_on="village") == 6


@pytest.mark.parametrize(
    ("spotter", "on", "inches"),
    [
        ("foot 10,10", "hill", 9),
        ("german-tank 10,10", "hill", 9),
        ("recon 10,10", "hill", 12),
        ("foot 10,10", "wood", 6),
        ("foot 10,10", "village", 6),
        ("foot 10,10 dug-in", None, 9),
        ("88mm 10,10 dug-in", None, 9),
        ("hq 10,10 dug-in", None, 9),
        ("foot 10,10 dug-in", "hill", 9),
    ],
)
def test_a_hill_or_a_trench_adds_7_and_a_half_cm_to_spotting_but_never_both(spotter, on, inches):
    assert furthest_spotted(spotter, on=on) == inches


def test_a_trench_does_not_help_tanks_or_recon_or_its_captors_to_spot():
    assert furthest_spotted("german-tank 10,10 dug-in") == 6
    assert furthest_spotted("recon 10,10 dug-in") == 9
    assert furthest_spotted("foot 10,10 captured") == 6


def test_a_trench_and_the_targets_cover_cancel_out():
    assert furthest_spotted("foot 10,10 dug-in", target_on="wood") == 6


@pytest.mark.parametrize("cover", COVER)
def test_only_artillery_fires_over_terrain(cover):
    battle = table(
        ["artillery 10,5", "88mm 12,5", "tiger 14,5", "recon 22,8"], ["foot 22,5"], ground={cover: ["16,5 21,6"]}
    )
    assert allowed(battle, "fire artillery foot")
    assert refused(battle, "fire 88mm foot") == Rule.LINE_OF_SIGHT
    assert refused(battle, "fire tiger foot") == Rule.LINE_OF_SIGHT


def test_a_spotter_needs_a_clear_line():
    battle = table(["artillery 10,5", "recon 14,5"], ["foot 22,5"], ground={"wood": ["16,5 21,6"]})
    assert refused(battle, "fire artillery foot") == Rule.SPOTTING


def test_a_feature_does_not_block_a_line_that_starts_or_ends_in_it():
    wood = {"wood": ["16,5 21,6"]}
    assert allowed(table(["foot 17,5"], ["motorised 23,5"], ground=wood), "fire foot motorised")
    assert allowed(table(["recon 14,5"], ["motorised 20,5"], ground=wood), "fire recon motorised")


def test_a_hill_does_not_see_over_another_feature():
    battle = table(["foot 15,5"], ["motorised 20,5"], ground={"hill": ["10,5 15,6"], "village": ["17,4 18,6"]})
    assert refused(battle, "fire foot motorised") == Rule.LINE_OF_SIGHT


def test_bases_do_not_block_a_line_of_sight():
    assert allowed(table(["foot 10,5", "german-tank 13,5 in other"], ["motorised 16,5"]), "fire foot motorised")
