"""A word, a key or a sign means the same in every rule set."""

from collections import defaultdict

from hc_tui import rulesets
from hc_tui.display.rows import Ink
from hc_tui.display.signs import Sign
from hc_tui.engine.keys import MEANINGS, Key
from hc_tui.ui.palette import themes

VERBS = [verb for ruleset in rulesets.IDS for verb in rulesets.load(ruleset).grammar.verbs.values()]
INKS = {
    Sign.ROAD: {Ink.ROAD, Ink.HILL},
    Sign.HIGH_GROUND: {Ink.HILL, Ink.CLIFF},
    Sign.TREES: {Ink.WOOD},
    Sign.BUILDINGS: {Ink.VILLAGE},
    Sign.WADI: {Ink.WADI},
    Sign.IMPASSABLE: {Ink.CLIFF},
    Sign.WATER: {Ink.SEA},
    Sign.OBJECTIVE: {Ink.OBJECTIVE, Ink.AXIS_WORKS, Ink.ALLIES_WORKS},
    Sign.MINES: {Ink.WORKS, Ink.AXIS_WORKS, Ink.ALLIES_WORKS},
}
OUTLINES = "[]{}|/\\<>"


def with_several(pairs):
    found = defaultdict(set)
    for name, value in pairs:
        found[name].add(value)
    return {name: values for name, values in found.items() if len(values) > 1}


def test_a_word_has_one_key():
    assert with_several((verb.word, verb.key) for verb in VERBS) == {}


def test_a_shared_order_has_one_word():
    assert with_several((verb.order, verb.word) for verb in VERBS) == {}


def test_every_key_has_a_meaning_and_a_use():
    assert {verb.key for verb in VERBS} == {Key.NONE, *MEANINGS} == set(Key)


def test_no_theme_shades_the_ground_with_a_sign():
    assert not {mark for theme in themes().values() for mark in theme.get("marks", {}).values()} & set(Sign)


def test_the_ground_is_drawn_with_the_common_signs_in_their_own_colours(game):
    for moment in game.sample():
        ground = moment.ruleset.presenter.scene(moment.view).board.ground
        for char, ink, _ in {span for row in ground for span in row if not span.text.isalpha()}:
            assert char in (*Sign, *OUTLINES, " ")
            # A cloud lends its colour to whatever shows through it.
            assert ink in (*INKS.get(char, [ink]), Ink.CLOUD)
