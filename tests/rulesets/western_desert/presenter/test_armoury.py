"""What the look-up says of a unit and of an attack. The scores needed are worked out from the rule book."""

import tomllib
from itertools import product

import pytest

from hc_tui import rulesets
from hc_tui.catalog.files import read_tables
from hc_tui.rulebook.book import open_book
from hc_tui.rulesets.western_desert.presenter.calculator import Calculator

ARMOURY = Calculator(read_tables("western-desert"))
UNITS = {unit.id: unit.text for unit in ARMOURY.units}
NAMES = tomllib.loads((rulesets.folder("western-desert") / "rulebook" / "names.toml").read_text(encoding="utf-8"))


def shot(firer, target, *circumstances, distance=None):
    return ARMOURY.shot(firer, target, circumstances, distance)


def test_a_unit_s_sentence_names_each_figure():
    assert UNITS["88mm"].startswith("88 mm: range 5 hexes; defence 8, or 9 in cover; moves 1 hex, or 2 with an HQ;")
    assert "adds 2 to an attack on a hard target and 1 on a soft one; no turret" in UNITS["88mm"]
    assert "hard target; adds 1 to an attack; has a turret, so may move and fire; cannot dig in" in UNITS["cruiser"]


@pytest.mark.parametrize(
    ("firer", "target", "circumstances", "needs"),
    [
        ("panzer-3", "cruiser", [], "8+ (42%)"),
        ("panzer-3", "cruiser", ["flank"], "7+ (58%)"),
        ("panzer-3", "cruiser", ["ridge"], "9+ (28%)"),
        ("panzer-3", "cruiser", ["scrub", "dug-in"], "8+ (42%)"),
        ("88mm", "matilda", [], "10+ (17%)"),
        ("panzer-4", "foot", [], "5+ (83%)"),
        ("panzer-4", "foot", ["cover"], "8+ (42%)"),
        ("matilda", "foot", ["town"], "10+ (17%)"),
        ("carrier", "foot", ["town"], "9+ (28%)"),
        ("foot", "matilda", [], "12 (3%)"),
        ("panzer-3", "cruiser", ["night"], "9+ (28%)"),
        ("artillery", "foot", ["night"], "9+ (28%)"),
    ],
)
def test_the_score_that_destroys(firer, target, circumstances, needs):
    assert f"two dice destroy it on {needs}." in shot(firer, target, *circumstances)


def test_one_short_falls_back_unless_it_is_dug_in():
    assert "It falls back 17% of the time." in shot("panzer-3", "cruiser")
    assert "dug-in Foot infantry" in shot("matilda", "foot", "dug-in")
    assert "It will not fall back." in shot("matilda", "foot", "dug-in")


def test_more_firers_are_listed_while_they_help():
    assert shot("panzer-3", "cruiser").endswith("With 3 firers, 6+ (72%). With 4 firers, 5+ (83%).")
    assert shot("88mm", "matilda").endswith("With 2 firers, 8+ (42%). Alone, the shot is free.")
    assert shot("foot", "matilda").endswith("A light weapon counts nothing against that armour.")


@pytest.mark.parametrize(("circumstances", "distance", "reach"), [([], 6, 5), (["night"], 3, 2), (["wadi"], 2, 1)])
def test_a_target_beyond_reach_is_said_to_be(circumstances, distance, reach):
    text = shot("88mm", "cruiser", *circumstances, distance=distance)
    assert text.startswith(f"Out of reach at {distance} hexes.")
    assert f"at {reach} hex" in text
    assert "Out of reach" not in shot("88mm", "cruiser", *circumstances, distance=reach)


def test_artillery_alone_has_no_odds_against_armour():
    assert shot("artillery", "cruiser").startswith("Artillery alone cannot attack Cruiser")


def test_units_of_one_side_do_not_fight():
    assert shot("matilda", "cruiser") is None


def test_every_text_is_short_enough_for_an_answer():
    shots = [shot(*pair, "cover", "dug-in", "night", distance=12) for pair in product(UNITS, UNITS)]
    assert max(len(text) for text in (*UNITS.values(), *shots) if text) <= 300


def test_every_common_name_is_of_a_unit_in_the_table():
    assert {unit for table in ("units", "classes") for units in NAMES[table].values() for unit in units} <= set(UNITS)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("question", "start"),
    [
        ("honey speed", "Stuart: range 2 hexes; defence 9; moves 4 hexes"),
        ("pz 3 vs crusader on a hill", "Panzer III against Cruiser on a ridge"),
        ("matilda against a tank", "Matilda II against Panzer III"),
        ("how far can artillery fire", "Artillery: range 8 hexes"),
        ("what is the letter K", "The letter K is Panzer IV."),
        ("how dangerous are mines", "The chance that mines destroy a unit is 83% at defence 7, 72% at defence 8"),
    ],
)
def test_the_look_up_answers_from_the_tables(question, start):
    assert open_book("western-desert").ask(question).hits[0].answer.startswith(start)
