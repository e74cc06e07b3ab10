"""Settling the options that a player types."""

import pytest

from hc_tui.engine.errors import BadInput
from hc_tui.engine.options import SWITCH, Option, numbers, settle

OFFERED = (
    Option("night_moves", "Night moves", "", SWITCH, "off"),
    Option("hand", "Hand", "", ("quick", "standard", "long"), "standard"),
    Option("turns", "Turns", "", numbers(0, 99), "12"),
)


def test_an_option_that_is_not_given_takes_its_default():
    assert settle(OFFERED, {"hand": "long"}) == {"night_moves": "off", "hand": "long", "turns": "12"}


@pytest.mark.parametrize(
    ("word", "value"), [("ON", "on"), ("true", "on"), (" yes ", "on"), ("1", "on"), ("False", "off"), ("0", "off")]
)
def test_a_switch_takes_the_usual_words_and_its_key_may_have_hyphens(word, value):
    assert settle(OFFERED, {"Night-Moves": word})["night_moves"] == value


@pytest.mark.parametrize("number", ["0", "1", "99"])
def test_a_number_is_not_mistaken_for_a_switch(number):
    assert settle(OFFERED, {"turns": number})["turns"] == number


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ({"hand": "short"}, "takes quick, standard or long, not 'short'"),
        ({"turns": "100"}, "takes 0 to 99, not '100'"),
        ({"night_moves": ""}, "takes off or on"),
        ({"hnad": "long"}, "Did you mean 'hand'\\? This scenario has: night_moves, hand, turns"),
    ],
)
def test_a_bad_option_is_refused_with_what_would_do(given, says):
    with pytest.raises(BadInput, match=says):
        settle(OFFERED, given)
