"""What format 1 stored reads as it did."""

import pytest

from hc_tui.rulesets.western_desert.ruleset import RULESET
from hc_tui.sides import Side
from hc_tui.storage.codec import Codec
from hc_tui.storage.migrations import upgraded
from tests.games import shipped_scenario


@pytest.mark.parametrize(
    ("text", "about"),
    [
        ("Matilda is set up at 12,3.", "set-up"),
        ("Panzer III faces north-west.", "set-up"),
        ("Mines are laid at 7,10.", "set-up"),
        ("88mm gun takes the place of Foot infantry.", "random-battle"),
        ("The reserves will enter from the south.", "random-battle"),
        ("A group of 5 may move.", "headquarters"),
        ("Matilda takes aim.", "combat"),
        ("Matilda stands down.", "combat"),
        ("Stuart finds an enemy in the way, and cannot enter.", "reserves"),
        ("No. 2 {Troop} faces east takes aim.", "combat"),
    ],
)
def test_an_arrangement_that_was_stored_as_a_sentence_is_told_in_the_same_words(text, about):
    data = upgraded("event", {"kind": "arranged", "side": "axis", "text": text, "about": about}, RULESET.id, 1)
    event = Codec(shipped_scenario("western-desert/nibeiwa")).event(data)
    assert (RULESET.presenter.describe_event(event, Side.AXIS).text, event.rule) == (text, about)
    assert text not in data.values()
