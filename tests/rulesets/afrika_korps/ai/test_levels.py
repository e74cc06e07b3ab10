"""What the computer does in the first weeks of real campaigns."""

from collections import Counter
from functools import cache

from hc_tui.engine.decisions import Decision
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.match.play import Play
from hc_tui.rulesets.afrika_korps.rules.strategic.odds import COLUMNS
from hc_tui.sides import Side
from tests.games import shipped_scenario

TOBRUK = Cell(31, 8)


@cache
def games():
    """For each, the campaign at the end of every side's turn, and all that happened."""
    played = []
    for seed in range(4):
        play, turns = Play.opening(shipped_scenario("afrika-korps/first-offensive"), {}, seed), []
        while isinstance(play.decision, Decision):
            play.advise("veteran")
            if any(event.kind == "turn-began" for event in play.acts[-1].events):
                turns.append(play.position.state.campaign)
        played.append((turns, [event for act in play.acts for event in act.events]))
    return played


def test_it_keeps_its_army_supplied():
    payments = Counter(bool(event.unpaid) for _, events in games() for event in events if event.kind == "paid")
    assert payments[False] > 9 * payments[True]


def test_the_allies_garrison_tobruk_and_the_axis_closes_round_it():
    for turns, _ in games():
        assert [unit.side for unit in turns[3].garrison(TOBRUK)] == [Side.ALLIES] * 3
        assert any(hexes.distance(unit.at, TOBRUK) <= 1 for turn in turns for unit in turn.armies[Side.AXIS])


def test_most_of_its_attacks_are_at_3_1_or_better():
    odds = [COLUMNS.index(event.odds) for _, events in games() for event in events if event.kind == "attacked"]
    assert 2 * sum(column >= COLUMNS.index("3-1") for column in odds) > len(odds)


def test_the_weaker_side_falls_back_from_the_open_desert():
    for turns, _ in games():
        assert all(unit.at.x > 24 for unit in turns[1].armies[Side.ALLIES] if unit.id != "2-support")


def test_the_computer_never_asks_for_a_fight():
    assert not any(event.kind == "operation-began" for _, events in games() for event in events)
