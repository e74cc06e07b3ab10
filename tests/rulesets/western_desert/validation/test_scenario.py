"""What an author is told of a scenario file."""

import pytest

from hc_tui.catalog import index
from hc_tui.catalog.loading import load_scenario
from hc_tui.engine.validation import Faulty


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("matilda = 4", "matlida = 4", "Did you mean 'matilda'"),
        (". . . . . . % . . . . . . . .\n", ". . . . . . % . . . . . . .\n", "has 14 hexes, and most have 15"),
        ("= = #", "= = ?", "The map has a '?' at 2,5"),
        ('"5,4", "5,6"', '"6,0", "5,6"', "6,0 is a cliff"),
        ('"13,0 14,10"', '"13,0 14,3"', "room for 8, not 12"),
        ('"13,0 14,10"', '"13,0 15,10"', "off the map"),
        ('"13,0 14,10"', '"5,0 14,10"', "zones overlap"),
        ('start = "06:00"', 'start = "6am"', "on the hour or the half-hour"),
        ("turn = 7", "turn = 17", "after the last turn"),
        ("foot = 3", "foot = 60", "limit is 60"),
    ],
)
def test_a_fault_in_a_scenario_is_named(tmp_path, old, new, says):
    text = index.find("western-desert/halfaya-pass").path.read_text(encoding="utf-8")
    assert old in text
    (path := tmp_path / "bad.toml").write_text(text.replace(old, new, 1), encoding="utf-8")
    with pytest.raises(Faulty) as raised:
        load_scenario(str(path))
    assert any(says in str(fault) and fault.line for fault in raised.value.faults)


def test_the_template_checks_clean_and_plays(run):
    run("new post --ruleset western-desert")
    assert "+###+" in run("check post")[1]
    assert run("simulate post --jobs 1")[0] == 0
