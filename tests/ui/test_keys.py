from collections import Counter

import pytest

from hc_tui import rulesets
from hc_tui.ui.keys import DEFAULT_KEYS, Action


def test_no_key_has_two_actions():
    assert max(Counter(key for keys in DEFAULT_KEYS.values() for key in keys).values()) == 1


@pytest.mark.parametrize("ruleset", rulesets.IDS)
def test_no_verb_takes_the_key_of_an_action(ruleset):
    taken = {key for keys in DEFAULT_KEYS.values() for key in keys}
    assert not taken & {verb.key for verb in rulesets.load(ruleset).grammar.verbs.values()}


def test_every_action_has_a_key_that_any_terminal_sends():
    plain = {"enter", "escape"}
    assert all(any(len(key) == 1 or key in plain for key in DEFAULT_KEYS[action]) for action in Action)
