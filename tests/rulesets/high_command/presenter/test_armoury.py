"""What the rules look-up says of a unit or a shot."""

from itertools import product

import pytest

from hc_tui import rulesets
from hc_tui.catalog.files import read_tables, read_toml
from hc_tui.rulebook.book import open_book
from hc_tui.rulebook.passages import LONGEST_ANSWER
from hc_tui.rulesets.high_command.presenter.calculator import Calculator

ARMOURY = Calculator.from_tables(read_tables("high-command"))
UNITS = {unit.id: unit for unit in ARMOURY.units}
NAMES = read_toml(rulesets.folder("high-command") / "rulebook" / "names.toml")


def shot(firer, target, *circumstances, distance=None):
    return ARMOURY.shot(firer, target, circumstances, distance)


@pytest.mark.parametrize(
    ("unit", "told"),
    [
        ("folgore", "Folgore: moves 3 in, fires 6 in, spots at 6 in, saves on 5+, worth 1 point; letter P."),
        ("tiger", "moves 4 in, fires 9 in, spots at 6 in, saves on 3+, worth 3 points"),
        ("tiger", "A tank or Recon that it hits gets no save."),
        ("infantry-tank", "Infantry Tank (Matilda, Valentine): "),
        ("italian-foot", "hits on 5+, but tanks only on a 6"),
        ("hq", "command radius is 12 in, or 9 in if Italian"),
        ("supply-base", "cannot move or fire, saves on 6, worth 5 points"),
        ("sherman", "bought in a career"),
    ],
)
def test_a_unit_s_figures(unit, told):
    assert told in UNITS[unit].text


@pytest.mark.parametrize(
    ("firer", "target", "circumstances", "told"),
    [
        ("german-tank", "cruiser-tank", (), "in the open: hits on 5+, and the target saves on 5+, so 22%"),
        ("88mm", "cruiser-tank", ("wood",), "in a wood: hits on 5+, and there is no save, so 33%"),
        ("88mm", "foot", (), "saves on 6, so 28%"),
        ("anti-tank", "recon", (), "saves on 5+, so 22%"),
        ("italian-foot", "infantry-tank", (), "hits on 6, and the target saves on 4+, so 8%"),
        ("artillery", "foot", ("trench", "village"), "and in a village: hits on 5+, and the target saves on 3+"),
        ("foot", "foot", ("wadi",), "saves on 5+, so 22%"),
        ("foot", "tiger", ("trench",), "The trench does not help the save."),
        ("foot", "hq", (), "28% to drive it back. An HQ only falls back 6 in."),
        (
            "aircraft",
            "foot",
            ("trench",),
            "Aircraft against Foot dug in: hits on 5+, and the target saves on 4+, so 17%",
        ),
        ("aircraft", "supply-base", (), "may not attack a Supply Base"),
        ("88mm", "aircraft", (), "No base can fire at aircraft"),
        ("supply-base", "foot", (), "A Supply Base cannot fire."),
    ],
)
def test_the_odds_of_a_shot(firer, target, circumstances, told):
    assert told in shot(firer, target, *circumstances)


def test_a_shot_may_be_at_its_full_range_and_no_more():
    assert "33%" in shot("88mm", "tiger", distance=12)
    assert shot("88mm", "tiger", distance=13) == "88mm cannot fire at Tiger at 13 in: its range is 12 in."


def test_a_spotter_is_called_for_only_where_the_firer_sees_less_far_than_it_fires():
    assert "spot" not in shot("german-tank", "foot")
    assert "spots this target at 3 in" in shot("german-tank", "foot", "hill")
    assert "spots this target at 6 in" in shot("artillery", "foot")


def test_every_circumstance_that_a_player_may_name_helps_infantry():
    assert [key for key in NAMES["circumstances"] if "saves on 6" in shot("foot", "foot", key)] == []


def test_every_name_is_of_a_unit_and_every_unit_has_a_page():
    assert {unit for units in NAMES["units"].values() for unit in units} <= set(UNITS)
    assert {unit for units in NAMES["classes"].values() for unit in units} <= {*UNITS, "aircraft"}
    assert {unit.page for unit in UNITS.values()} <= {page.id for page in open_book("high-command").pages}


def test_no_answer_is_too_long():
    shots = (shot(*pair, "trench", "village") for pair in product(ARMOURY.firers, ARMOURY.targets))
    assert max(map(len, (*shots, *(unit.text for unit in UNITS.values())))) <= LONGEST_ANSWER
