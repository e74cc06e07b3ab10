"""Units and shots in the rules look-up. The expected figures are worked from the rule book's text."""

from itertools import product

import pytest

from hc_tui import rulesets
from hc_tui.catalog.files import read_tables, read_toml
from hc_tui.rulebook.book import open_book
from hc_tui.rulebook.passages import LONGEST_ANSWER
from hc_tui.rulesets.afrika_korps.presenter.calculator import Calculator

TABLES = read_tables("afrika-korps")
NAMES = read_toml(rulesets.folder("afrika-korps") / "rulebook" / "names.toml")
ARMOURY = Calculator(TABLES)


def answer(question):
    return open_book("afrika-korps").ask(question).hits[0].answer


def test_every_stand_and_formation_has_one_short_answer():
    ids = [unit.id for unit in ARMOURY.units]
    assert len(set(ids)) == len(ids)
    assert {*TABLES["stands"], *TABLES["formations"]} <= set(ids)
    assert max(len(unit.text) for unit in ARMOURY.units) <= LONGEST_ANSWER


def test_every_name_is_of_a_real_unit():
    named = {unit for table in ("units", "classes") for units in NAMES[table].values() for unit in units}
    assert named <= {unit.id for unit in ARMOURY.units}


@pytest.mark.parametrize(
    ("question", "parts"),
    [
        ("matilda armour", ["on the table", "moves 8 inches", "AP range 22", "defence 16", "costs 75 points"]),
        ("25 pounder range", ["Field gun", "HE range 72"]),
        ("heavy mortar minimum range", ["HE range 6 to 60"]),
        ("how many stands can a truck carry", ["carries 4 stands or tows a gun", "18 inches (24 by road)"]),
        ("folgore speed", ["on the strategic map", "attack 1, defence 1, moves 7 hexes", "arrives Aug 42"]),
        ("21st panzer", ["21Pz/5 is 7-7-10", "21Pz/104 is 3-3-10", "21Pz/3 is 2-2-12", "attack 12"]),
        ("how fast is rommel", ["moves 12", "2 hexes further"]),
        # 14 + 2 - 5 on three dice, 14 - 2 - 5 and 14 - 3 - 5.
        ("88 against a cruiser in a wood", ["11+ (50%) from the front", "7+ (91%)", "6+ (95%)", "does not help"]),
        ("88 vs crusader from the front at night", ["11+ (25%)"]),
        ("panzer iii vs matilda from the side", ["within 25 inches", "10+ (62%) from the side"]),
        ("panzer iii vs matilda at 30 inches", ["no effect"]),
        ("can a machine gun kill a matilda", ["no effect"]),
        ("flamethrower vs matilda", ["destroy it on 7+ (91%) from the rear."]),
        # A quarter of 1 to 6, to the nearest man, is 0, 1, 1, 1, 1 and 2.
        ("hmg vs infantry in a trench", ["in a trench", "0 to 2 men", "17%"]),
        ("hmg vs infantry in a house", ["1 to 3 men"]),
        # A third are on target, and two thirds of the men fail to save.
        ("field gun vs infantry", ["on target on 5+", "saves on 5+", "22%"]),
        ("21st panzer vs 22 guards", ["12 to 2", "6-1", "defender eliminated 83%, defender back 17%"]),
        ("21st panzer vs 22 guards in tobruk", ["12 to 4", "3-1", "exchange 33%"]),
        ("21st panzer vs 22 guards without supply", ["at 1-3"]),
        ("folgore vs 7th armoured", ["1 to 8", "no attack is allowed"]),
    ],
)
def test_a_question_is_answered_from_the_tables(question, parts):
    text = answer(question)
    assert [part for part in parts if part not in text] == [], text


@pytest.mark.parametrize(("firer", "target"), [("pz3", "ariete"), ("ariete", "pz3"), ("rommel", "polish")])
def test_those_that_never_fight_have_no_odds(firer, target):
    assert ARMOURY.shot(firer, target, (), None) is None


def test_an_absurd_distance_is_out_of_range():
    assert "no effect" in ARMOURY.shot("88mm", "crusader", (), 10**12)


def test_the_wordiest_shots_fit_an_answer():
    targets = ("rifles", "heavy-at-gun", "armoured-half-track", "truck")
    for firer, target in product(TABLES["stands"], targets):
        for circumstances in (["night", "a bunker"], ["night", "a trench", "side"]):
            assert len(ARMOURY.shot(firer, target, circumstances, None)) <= LONGEST_ANSWER


def test_every_letter_of_a_stand_is_explained():
    page = open_book("afrika-korps").page("signs").text
    for stand in TABLES["stands"].values():
        assert any(stand["name"] in line and f" {stand['letter']} " in line for line in page.splitlines()), stand
