"""Victory points, Supply Bases and the other ways in which a card battle ends."""

import pytest

from hc_tui.engine.dice import SeededDice
from hc_tui.rulesets.high_command.rules.battle import Ending
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.ruleset import RULESET
from hc_tui.sides import Side
from tests.rulesets.high_command.umpire_table import allowed, play, refused, table

KILL = [5, 1]


def at_nightfall(axis=(), allies=()):
    battle = table(["recon 2,20", *axis], ["recon 44,20", *allies], phase="movement", mover="allies", turn=12)
    return play(battle, "end")


def lost(count):
    return ["foot 0,0 destroyed"] * count


def raid_on_the_last_dump(*others, **details):
    dumps = ["supply-base 41,3 as last", "supply-base 41,9 destroyed", "supply-base 41,15 destroyed"]
    return table(["foot 37,3 dug-in", *lost(30)], [*dumps, "recon 44,20", *others], **details)


@pytest.mark.parametrize(
    ("units", "points"),
    [
        ("german-tank tiger italian-tank infantry-tank cruiser-tank us-tank", 3),
        ("light-tank 88mm", 2),
        ("supply-base", 5),
        ("hq recon foot motorised folgore artillery anti-tank", 1),
    ],
)
def test_each_destroyed_base_scores_for_the_enemy(units, points):
    for unit in units.split():
        assert at_nightfall(allies=[f"{unit} 0,0 destroyed"]).decision.margin == points, unit


@pytest.mark.parametrize(
    ("lead", "verdict"),
    [
        (0, "Draw"),
        (4, "Draw"),
        (5, "{} victory"),
        (9, "{} victory"),
        (10, "Decisive {} victory"),
        (11, "Decisive {} victory"),
    ],
)
def test_a_lead_of_five_is_a_victory_and_of_ten_a_decisive_one(lead, verdict):
    axis_ahead, allies_ahead = at_nightfall(lost(2), lost(2 + lead)), at_nightfall(lost(2 + lead), lost(2))
    assert (axis_ahead.decision.text, axis_ahead.decision.margin) == (verdict.format("Axis"), lead)
    assert (allies_ahead.decision.text, allies_ahead.decision.margin) == (verdict.format("Allied"), -lead)
    assert allies_ahead.decision.winner is (Side.ALLIES if lead >= 5 else None)


def test_a_base_still_in_the_box_scores_as_destroyed_but_a_dispersed_hq_does_not():
    assert at_nightfall(["hq 10,5 dispersed", "german-tank 0,0 dispersed"]).decision.margin == -3


def test_a_base_that_was_replaced_scores_nothing():
    battle = table(["hq 10,5", "foot 10,9", "tiger 0,0 dispersed"], ["recon 44,20"], phase="replacement", turn=12)
    assert play(battle, "replace tiger", "end", "end").decision.margin == 0


def test_destroying_every_supply_base_lets_a_side_claim_a_major_victory_at_once_whatever_the_score():
    after = play(raid_on_the_last_dump(), "fire foot last", "claim", dice=KILL)
    assert (after.result.winner, after.result.decisive, after.result.ending) == (Side.AXIS, True, Ending.SUPPLY)
    assert after.decision.text == "Decisive Axis victory"


def test_the_claim_can_be_made_at_once_after_dug_in_fire_too():
    battle = raid_on_the_last_dump(phase="dug-in-fire", mover="allies")
    assert play(battle, "fire foot last", "claim", dice=KILL).result.winner is Side.AXIS


def test_the_claim_is_optional_and_keeps():
    fought_on = play(raid_on_the_last_dump(), "fire foot last", "end", dice=KILL)
    assert refused(fought_on, "claim") == Rule.SUPPLY_BASES
    assert allowed(play(fought_on, "end"), "claim")


def test_there_is_no_claim_while_a_supply_base_stands_and_on_the_deepest_table_there_are_four():
    assert refused(raid_on_the_last_dump(), "claim") == Rule.SUPPLY_BASES
    after = play(raid_on_the_last_dump("supply-base 41,22"), "fire foot last", dice=KILL)
    assert refused(play(after, "end"), "claim") == Rule.SUPPLY_BASES


def test_an_army_that_is_wiped_out_loses_decisively_at_once_whatever_the_score():
    battle = table(["foot 20,5", *lost(30)], ["recon 24,5", "hq 30,5", "supply-base 41,9"])
    after = play(battle, "fire foot recon", dice=KILL)
    assert (after.result.winner, after.result.decisive, after.result.ending) == (Side.AXIS, True, Ending.WIPED_OUT)
    assert after.decision.margin >= 10


@pytest.mark.parametrize("side", list(Side))
def test_conceding_is_a_decisive_defeat(side):
    after = play(table(["foot 2,5"], ["foot 44,5"], phase="movement", mover=side), "concede")
    assert (after.result.winner, after.result.decisive) == (side.enemy, True)


@pytest.mark.parametrize("level", RULESET.levels)
def test_the_computer_always_makes_the_claim(level):
    after = play(raid_on_the_last_dump(), "fire foot last", dice=KILL)
    advice = RULESET.advise(after.view(), RULESET.notes_type(), level, SeededDice(1, "axis"))
    assert advice.orders == (after.order("claim"),)
