"""A word, a key or a sign means the same in every rule set."""

from collections import defaultdict

from hc_tui import rulesets
from hc_tui.display.rows import Ink
from hc_tui.engine.keys import MEANINGS, Key
from hc_tui.maps.choice import draw
from hc_tui.maps.signs import SIGNS
from hc_tui.ui.palette import themes

INKS = {
    "=": {Ink.ROAD, Ink.HILL},
    "^": {Ink.HILL, Ink.CLIFF},
    "&": {Ink.WOOD},
    "#": {Ink.VILLAGE},
    ";": {Ink.WADI},
    "%": {Ink.CLIFF},
    "~": {Ink.SEA},
    "+": {Ink.OBJECTIVE, Ink.AXIS_WORKS, Ink.ALLIES_WORKS},
    "*": {Ink.WORKS, Ink.AXIS_WORKS, Ink.ALLIES_WORKS},
}
CHARACTERS = {char for sign in SIGNS.values() for char in sign.text}
OUTLINES = "/\\<"


def verbs():
    return [verb for ruleset in rulesets.available() for verb in rulesets.load(ruleset).grammar.verbs.values()]


def with_several(pairs):
    found = defaultdict(set)
    for name, value in pairs:
        found[name].add(value)
    return {name: values for name, values in found.items() if len(values) > 1}


def test_a_word_has_one_key():
    assert with_several((verb.word, verb.key) for verb in verbs()) == {}


def test_a_shared_order_has_one_word():
    assert with_several((verb.order, verb.word) for verb in verbs()) == {}


def test_every_key_has_a_meaning_and_a_use():
    assert {verb.key for verb in verbs()} == {Key.NONE, *MEANINGS} == set(Key)


def test_no_theme_shades_the_ground_with_a_sign():
    assert not {mark for theme in themes().values() for mark in theme.get("marks", {}).values()} & CHARACTERS


def test_the_ground_is_drawn_with_the_common_signs_in_their_own_colours(game):
    for moment in game.sample():
        ground = draw(moment.ruleset.presenter.scene(moment.view).map).ground
        for char, ink, _ in {glyph for row in ground for glyph in row if not glyph.char.isalpha()}:
            assert char in (*CHARACTERS, *OUTLINES, " ")
            # A cloud lends its colour to whatever shows through it.
            assert ink in (*INKS.get(char, [ink]), Ink.CLOUD)
