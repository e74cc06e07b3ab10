from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hc_tui import rulesets
from hc_tui.engine.errors import BadInput
from hc_tui.ui.bindings import FIXED, Bindings
from hc_tui.ui.keys import DEFAULT_KEYS, Action

VERBS = rulesets.load("high-command").grammar.verbs


def test_no_key_has_two_actions():
    assert max(Counter(key for keys in DEFAULT_KEYS.values() for key in keys).values()) == 1


@pytest.mark.parametrize("ruleset", rulesets.IDS)
def test_no_verb_takes_the_key_of_an_action(ruleset):
    taken = {key for keys in DEFAULT_KEYS.values() for key in keys}
    assert not taken & {verb.key for verb in rulesets.load(ruleset).grammar.verbs.values()}


def test_every_action_has_a_key_that_any_terminal_sends():
    plain = {"enter", "escape"}
    assert all(any(len(key) == 1 or key in plain for key in DEFAULT_KEYS[action]) for action in Action)


def binding(bindings, name):
    return next(each for each in bindings.keys if name in each.names)


def assert_playable(bindings):
    keys = bindings.key_map
    assert all(keys.action(key) is action for key, action in FIXED.items())
    assert all(bindings.keys.values())
    held = [key for each in bindings.keys.values() for key in each]
    assert len(held) == len(set(held))
    assert "ctrl+c" not in held


def test_every_action_and_every_verb_with_a_key_can_be_rebound():
    names = {name for each in Bindings({}).keys for name in each.names}
    assert names >= {*Action, *(f"orders.{word}" for word, verb in VERBS.items() if verb.key)}


def test_verbs_that_share_a_key_move_together():
    keys = Bindings({"orders.move": ("Q",)}).key_map
    assert {verb.word for verb in keys.verbs("Q", VERBS.values())} == {"move", "place"}
    assert not keys.verbs("m", VERBS.values())


@pytest.mark.parametrize("ruleset", rulesets.IDS)
def test_a_key_is_rebound_in_every_rule_set(ruleset):
    assert Bindings({"orders.fire": ("f2",)}).key_map.name(rulesets.load(ruleset).grammar.verbs["fire"]) == "F2"


def test_two_keys_can_change_places():
    bindings = Bindings({"undo": ("f",), "orders.fire": ("z",)})
    assert not bindings.faults
    assert (bindings.key_map.action("f"), bindings.key_map.name(VERBS["fire"])) == (Action.UNDO, "z")


def test_keys_may_be_written_as_the_screen_shows_them():
    bindings = Bindings({"Next-Formation": ("Ctrl-N", "F2", " "), "back": ("Esc",)})
    assert bindings.key_map.keys[Action.NEXT_FORMATION] == ("ctrl+n", "f2", "space")
    assert not bindings.faults


@pytest.mark.parametrize(
    ("wishes", "fault"),
    [
        ({"undo": ("x",)}, "keys.undo cannot be x, which is the key for: Examine."),
        ({"undo": ("f",)}, "the key for: Fire, or join an attack."),
        ({"undo": ("enter",)}, "Enter always keeps its own job."),
        ({"orders.fire": ("ctrl+c",)}, "Ctrl-C always keeps its own job."),
        ({"undo": ("banana",)}, "'banana' is not a key"),
        ({"undo": ("\x1b",)}, r"'\x1b' is not a key"),
        ({"udno": ("Z",)}, "Did you mean 'undo'?"),
        # Examine cannot leave x, so Undo cannot have it.
        ({"undo": ("x",), "examine": ("v",)}, "keys.undo cannot be x"),
    ],
)
def test_a_bad_wish_is_named_and_the_default_used(wishes, fault):
    bindings = Bindings(wishes)
    assert fault in " ".join(bindings.faults)
    assert not bindings.wishes


def test_a_key_is_not_taken_from_a_command_that_would_be_left_with_none():
    bindings = Bindings({})
    with pytest.raises(BadInput, match="Examine"):
        bindings.rebind(binding(bindings, "confirm"), "x")
    assert not bindings.wishes


NAMES = st.sampled_from(["confirm", "back", "west", "next", "undo", "examine", "orders.fire"])
KEYS = st.sampled_from([*FIXED, *"zxfhW]", "tab", "backspace", "ctrl+c", "f2"])


@settings(deadline=None)
@given(st.dictionaries(NAMES, st.lists(KEYS, min_size=1, max_size=2).map(tuple)), st.lists(st.tuples(NAMES, KEYS)))
def test_no_file_and_no_rebinding_locks_the_player_out(wishes, presses):
    bindings = Bindings(wishes)
    assert_playable(bindings)
    for name, key in presses:
        with suppress(BadInput):
            bindings.rebind(binding(bindings, name), key)
    assert_playable(bindings)
    reloaded = Bindings(bindings.wishes)
    assert (reloaded.wishes, reloaded.faults) == (bindings.wishes, [])
