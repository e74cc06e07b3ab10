"""What the rules look-up says of units and shots. The figures are worked by hand from the rule book's charts."""

import pytest

from hc_tui import rulesets
from hc_tui.catalog.files import read_tables, read_toml
from hc_tui.rulebook.book import open_book
from hc_tui.rulebook.passages import LONGEST_ANSWER
from hc_tui.rulesets.desert_leader.presenter.calculator import Calculator
from hc_tui.rulesets.desert_leader.rules.units import Arm, Weapon

ARMOURY = Calculator(read_tables("desert-leader"))
KINDS = ARMOURY.kinds
TEXTS = {unit.id: unit.text for unit in ARMOURY.units}
NAMES = read_toml(rulesets.folder("desert-leader") / "rulebook" / "names.toml")


def shot(firer, target, *circumstances, distance=None):
    return ARMOURY.shot(firer, target, circumstances, distance)


def answer(question):
    return open_book("desert-leader").ask(question).hits[0].answer


def test_the_calculator_is_an_armoury_of_every_counter():
    assert set(TEXTS) == set(KINDS)
    assert max(map(len, TEXTS.values())) <= LONGEST_ANSWER


def test_no_two_counters_are_told_by_the_same_name():
    assert len({text.partition(" (")[0] for text in TEXTS.values()}) == len(TEXTS)


@pytest.mark.parametrize(
    ("unit", "figures"),
    [
        ("pz3j", "attack 8 armour-piercing (A), range 6 hexes, defence 7, movement 9 (9 hexes by road, 4 off it)"),
        ("axis-truck", "unarmed, defence 2, movement 12 (12 hexes by road, 4 off it)"),
        ("convoy", "defence 1, movement 6 (6 hexes by road, none off it)"),
        ("german-rifle", "range 2 hexes (4 at half strength), defence 8, movement 1 (1 hex a turn)"),
        ("88mm", "range 12 hexes, defence 2, movement 0 (a truck must tow it)"),
        ("battery-15", "attack 15, by indirect fire at any range"),
        ("dive-bomber", "bombs 20, dropped once; guns 1, which strafe 4 times"),
    ],
)
def test_a_unit_is_told_with_each_figure_named(unit, figures):
    assert figures in TEXTS[unit]


def test_a_shot_has_a_case_for_each_band_of_the_weapons_chart():
    assert shot("88mm", "grant") == (
        "One 88mm against Grant, in the open."
        " At 1 to 2 hexes: 30 to 8, 3-1 odds, 50% eliminated and 33% dispersed."
        " At 3 to 5 hexes: 15 to 8, 1-1 odds, 50% dispersed."
        " At 6 to 12 hexes: 7.5 to 8, 1-2 odds, 33% dispersed."
    )


@pytest.mark.parametrize(
    ("circumstances", "told"),
    [
        (["woods"], "in woods. At 2 hexes: 30 to 8, 3-1 odds, 33% eliminated and 33% dispersed."),
        (["town"], "in a town. At 2 hexes: 30 to 13, 2-1 odds, 67% dispersed."),
        (["fort"], "in a fort. At 2 hexes: 30 to 18, 1-1 odds, 17% dispersed."),
        (["hull-down"], "hull-down. At 2 hexes: 30 to 8, 3-1 odds, 17% eliminated and 33% dispersed."),
        (["dispersed"], "dispersed. At 2 hexes: 30 to 8, 3-1 odds, 100% eliminated."),
    ],
)
def test_circumstances_change_a_shot(circumstances, told):
    assert shot("88mm", "grant", *circumstances, distance=2).endswith(told)


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        (("german-rifle", "honey"), "small arms do not hurt armour. By close assault: 3 to 5, 1-2 odds, 17% elim"),
        (("pz3j", "rifle", "overrun"), "in the open. By overrun: 8 to 6, 2-1 odds, 50% eliminated and 50% dispersed."),
        (("pz3j", "rifle", "overrun", "town"), "There is no overrun of a town"),
        (("bers", "truck", "overrun"), "It cannot hurt that in an overrun."),
        (("battery-12", "pz3j"), "By indirect fire: 6 to 7, 1-2 odds, 33% dispersed."),
        (("2pdr", "german-rifle"), "At 3 hexes: 1.5 to 8, too weak to attack alone."),
        (("dive-bomber", "grant"), "Bombing: 20 to 8, 2-1 odds, 17% eliminated and 67% dispersed. Strafing cannot"),
        (
            ("40mm", "dive-bomber"),
            "flak of 16 within 4 hexes. It stops the attack on 1-3 (50%), and shoots it down on 1 ",
        ),
        (("88mm", "fighter"), "only with the option dual_purpose_88 on: flak of 30"),
        (("grant", "fighter"), "cannot fire at aircraft"),
        (("truck", "rifle"), "is unarmed"),
        (("25pdr", "battery-10"), "nothing can attack it"),
    ],
)
def test_each_way_of_attacking_is_told(asked, told):
    assert told in shot(*asked)


def test_a_shot_from_too_far_gives_the_range():
    assert shot("matilda", "pz2", distance=400).endswith("400 hexes is out of range: it reaches 3.")


def test_the_longest_shots_keep_a_case_and_fit():
    for firer in KINDS:
        told = shot(firer, "bers", "dispersed", "hull-down", "position", "woods")
        assert len(told) <= LONGEST_ANSWER
        assert not told.endswith("in woods.")


def test_every_name_is_of_a_counter_and_every_code_of_its_own():
    for name, units in (NAMES["units"] | NAMES["classes"]).items():
        assert set(units) <= set(KINDS), name
        bearers = {kind.id for kind in KINDS.values() if kind.code == name.upper()}
        assert not bearers or bearers == set(units), name


def test_the_book_is_right_about_the_best_counters():
    def best(figure, fits=lambda kind: True):
        figures = {kind.id: getattr(kind, figure) for kind in KINDS.values() if fits(kind)}
        return {name for name, each in figures.items() if each == max(figures.values())}

    assert best("attack") == best("defence") == {"tiger"}
    assert best("attack", lambda kind: kind.arm is Arm.GUN and kind.weapon is Weapon.ARMOUR_PIERCING) == {"88mm"}
    assert best("range") == {"150mm"}
    assert best("move") == {"sdkfz-231", "ab41"}
    assert best("move", lambda kind: kind.arm is Arm.TANK) == {"honey", "stuart", "mk6"}


@pytest.mark.parametrize("code", sorted({kind.code for kind in KINDS.values()}))
def test_every_code_on_a_counter_can_be_looked_up(code):
    assert code in answer(f"what does {code} mean")


@pytest.mark.parametrize(
    ("question", "told"),
    [
        ("panzer iii speed", "Panzer IIIj (PJ)"),
        ("how thick is a matilda tank's armour", "defence 8"),
        ("88 against a cruiser in a wood", "One 88mm against A13 cruiser, in woods."),
        ("pj vs gr at 4 hexes", "At 4 hexes: 8 to 8, 1-1 odds, 50% dispersed."),
        ("what is hw", "105mm howitzer"),
        ("pg2", "the number of units"),
    ],
)
def test_units_answer_to_what_players_call_them(question, told):
    assert told in answer(question)
