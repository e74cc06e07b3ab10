"""The phrases that format 1 stored in events become facts, which are told in the same words."""

import json

import pytest

from hc_tui.rulesets.afrika_korps.ruleset import RULESET
from hc_tui.sides import Side
from hc_tui.storage.codec import Codec
from hc_tui.storage.migrations import upgraded
from tests.games import shipped_scenario
from tests.rulesets.afrika_korps.stand_table import table

CODEC = Codec(shipped_scenario("afrika-korps/campaign"))
MOVED = {"kind": "moved", "name": "Ariete", "how": "moves", "to": "5,21"}
ATTACKED = {"kind": "attacked", "source": "4,4", "at": "5,4", "odds": "7-1", "effect": "DE"}


def told(stored):
    event = CODEC.event(upgraded("event", {"side": "axis"} | stored, RULESET.id, 1))
    return RULESET.presenter.describe_event(event, Side.AXIS).text


@pytest.mark.parametrize(
    ("stored", "text"),
    [
        ({"kind": "turn-began", "turn": 1, "date": "early Apr 41"}, "Turn 1, early Apr 41: Axis"),
        ({"kind": "turn-began", "turn": 38, "date": "late Oct 42"}, "Turn 38, late Oct 42: Axis"),
        (MOVED | {"near": "near El Agheila"}, "Your Ariete moves: 5,21, near El Agheila."),
        (MOVED | {"near": "at Brega"}, "Your Ariete moves: 5,21, at Brega."),
        (MOVED | {"near": "at Tobruk", "how": "embarks"}, "Your Ariete sails for Tobruk."),
        (ATTACKED | {"near": "near Derna"}, "Your attack near Derna, at 7-1: the defenders are eliminated."),
    ],
)
def test_an_old_event_is_told_as_it_was(stored, text):
    assert told(stored) == text


def test_a_mine_is_still_named_as_what_struck_a_vehicle():
    case = table(["pz3 10,10"], hidden_mines="12,10").play("move x1 14,10", "end", dice=[6, 1, 1, 1])
    stored = json.loads(json.dumps(CODEC.plain_event(*case.told("damage"))))
    assert upgraded("event", stored | {"by": "A mine"}, RULESET.id, 1) == stored
    assert told(stored).startswith("A mine against your ")
