"""Format 1 stored the steps of a side's set-up and plans as sentences."""

import pytest

from hc_tui.rulesets.desert_leader.ruleset import RULESET
from hc_tui.sides import Side
from hc_tui.storage.codec import Codec
from hc_tui.storage.migrations import upgraded
from tests.games import shipped_scenario


def read(text, rule, **more):
    old = {"kind": "arranged", "side": "axis", "text": text, "about": rule, **more}
    return Codec(shipped_scenario("desert-leader/gazala")).event(upgraded("event", old, RULESET.id, 1))


@pytest.mark.parametrize(
    ("text", "rule", "what"),
    [
        ("Rifle is set up at 12,3.", "set-up", "place"),
        ("Works are moved to 4,10.", "set-up", "resite"),
        ("81mm mortar takes the place of 75mm howitzer.", "set-up", "exchange"),
        ("Truck takes Rifle.", "set-up", "mount"),
        ("Truck and Rifle go apart.", "set-up", "dismount"),
        ("2-pdr is fixed to its truck.", "set-up", "portee"),
        ("Grant will lie hull-down, at half its attack.", "hull-down", "hull_down"),
        ("Grant will use both its guns.", "hull-down", "both_guns"),
        ("In the enemy's turn: hold fire.", "opportunity-fire", "answer"),
        ("In the enemy's turn: ask each time.", "opportunity-fire", "answer"),
        ("In the enemy's turn: fire at 2-1 or better.", "opportunity-fire", "answer"),
        ("Aiming: Grant x2, Stuart at Truck.", "direct-fire", "aim"),
        ("Aiming: Grant at Truck.", "opportunity-fire", "aim"),
        ("Aiming: Rifle x12 at MG, Truck x2.", "close-assault", "aim"),
        ("Aiming: Stuka at Truck.", "aircraft", "aim"),
        ("The attack is given up.", "direct-fire", "give_up"),
        ("Battery has a target for turn 12.", "indirect-fire", "plot"),
        ("Bofors aims at Stuka.", "flak", "flak"),
        # A scenario's author may name a unit anything.
        ("Aiming: Guns at Tobruk, left, Guns at Tobruk, left x1 at {at}.", "direct-fire", "aim"),
        ("Horse and cart and Odds and ends go apart.", "set-up", "dismount"),
    ],
)
def test_an_old_step_reads_as_it_did_and_is_still_private(text, rule, what):
    event = read(text, rule)
    assert (event.what, event.rule, RULESET.presenter.describe_event(event, Side.AXIS).text) == (what, rule, text)
    assert [RULESET.seen(event, side) for side in (Side.AXIS, Side.ALLIES, None)] == [event, None, None]


def test_an_old_list_of_units_becomes_their_names():
    event = read("Aiming: Grant x2, Stuart at Truck.", "direct-fire")
    assert (event.names, event.others) == (("Grant", "Grant", "Stuart"), ("Truck",))


@pytest.mark.parametrize("upshot", ["are coming (3 and 3", "do not come (3 and 4"])
def test_an_old_roll_for_doubles_is_still_told_to_everyone(upshot):
    event = read(text := f"Axis reserves {upshot}, needs doubles).", "arrivals", public=True)
    assert RULESET.presenter.describe_event(RULESET.seen(event, None), None).text == text


def test_a_sentence_that_the_game_never_wrote_is_damage():
    with pytest.raises(ValueError, match="never wrote"):
        read("Good morning.", "set-up")
