import json
from collections import deque
from types import SimpleNamespace

import pytest
from attrs import evolve

from hc_tui.catalog.setup import agree
from hc_tui.engine.errors import BadInput, GameError
from hc_tui.match.debriefing import answerer
from hc_tui.match.worker import OwnWorker
from hc_tui.review import debrief_sheets
from hc_tui.review.debrief import Debrief
from hc_tui.review.debrief_sheets import upshot
from hc_tui.review.history import History
from hc_tui.sides import Side
from hc_tui.storage import journal
from tests.games import contents, fought_badly, give, new_game, shipped, shipped_scenario, staff_until
from tests.text.talking import talk

SHORT = {"hand": "quick", "turn_limit": 2}


def worked(history, *arguments):
    deque((debrief := Debrief(history, *arguments)).work(), maxlen=0)
    return debrief


def conceded(profile, scenario="beda-fomm", **options):
    give(seat := staff_until(new_game(profile, scenario, **options), "movement", turn=2), "concede")
    return seat


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scenario", "options"),
    [
        ("card-battle", SHORT),
        ("card-battle", {"mission": "raid", "turn_limit": 2}),
        ("halfaya-pass", {"turn_limit": 2}),
    ],
)
def test_the_command_gives_a_chance_for_each_turn_and_a_split_that_adds_up(profile, run, scenario, options):
    seat = fought_badly(new_game(profile, scenario, side="allies", **options))
    before = contents(profile.saves.path)
    status, out, _ = run(f"debrief {seat.name} --json")
    told = json.loads(out)
    assert (status, len(told["chances"]), told["side"]) == (0, seat.decision.turns, "allies")
    assert all(0 <= chance <= 1 for chance in told["chances"])
    assert list(told["split"]) == ["armies", "dice", "decisions"]
    assert sum(told["split"].values()) == told["margin"] == -seat.decision.margin
    costs = [mistake["cost"] for mistake in told["mistakes"]]
    assert costs == sorted(costs, reverse=True)[:3]
    history = seat.history()
    shots = [event for event in history.events(range(history.last + 1)) if event.kind == "shot"]
    assert sum(each["shots"] for each in told["divisions"]) == len(shots)
    assert contents(profile.saves.path) == before


@pytest.mark.slow
def test_the_command_prints_the_graph_and_each_decision_on_two_maps(profile, run):
    seat = fought_badly(new_game(profile, "card-battle", **SHORT))
    out = run(f"debrief {seat.name}")[1]
    assert (
        out.index("100% |") < out.index("The armies") < out.index("; the marshal would have") < out.index("Collapsed")
    )
    assert "What you did                         | What the marshal would have done" in out
    assert max(map(len, out.splitlines())) <= 76


@pytest.mark.slow
@pytest.mark.parametrize(("scenario", "options"), [("first-axis-offensive", SHORT), ("career", {"turn_limit": 1})])
def test_a_battle_that_is_over_is_debriefed_while_its_game_goes_on(profile, scenario, options):
    seat = fought_badly(new_game(profile, scenario, **options), "veteran")
    debrief = worked(seat.history())
    ended = next(event for event in seat.history().events(debrief.span) if event.kind == "battle-ended")
    assert (seat.over, debrief.margin) == (False, ended.result.margin)
    assert debrief_sheets.heading(debrief).startswith("Debrief of battle 1, ")
    with pytest.raises(BadInput, match=r"no finished battle 2\. Ask for 1"):
        Debrief(seat.history(), 2)


@pytest.mark.parametrize(("width", "marks"), [(76, ["#1,3", "#2"]), (22, ["#1+", "#2"])])
def test_the_graph_marks_two_decisions_of_one_turn(width, marks):
    debrief = SimpleNamespace(
        chances=[0.5] * 4,
        turn_starts=range(4),
        summary=SimpleNamespace(first_turn=1, winner=None),
        side=Side.AXIS,
        is_done=True,
        mistakes=[SimpleNamespace(turn=turn) for turn in (2, 4, 2)],
    )
    *_, slips = debrief_sheets.graph(debrief, width, 3)
    assert slips.left[-1].text.split() == marks


@pytest.mark.slow
def test_a_worker_finds_the_same(profile):
    history, worker = conceded(profile).history(), OwnWorker()
    debrief = Debrief(history)
    debrief.debriefer = None
    try:
        deque(debrief.work(answerer(debrief, worker)), maxlen=0)
    finally:
        worker.kill()
    here = worked(history)
    assert (debrief.chances, debrief.split, debrief.mistakes) == (here.chances, here.split, here.mistakes)


def test_a_battle_that_is_not_over_has_none(profile, run):
    status, _, error = run(f"debrief {new_game(profile).name}")
    assert (status, "nothing to debrief" in error) == (1, True)


@pytest.mark.parametrize("players", [{}, {Side.AXIS: "ann", Side.ALLIES: "bob"}])
def test_two_players_have_none_until_the_whole_game_is_over(profile, players):
    loaded = shipped_scenario("tunisia")
    seat = profile.new_game(loaded, evolve(agree(loaded, "both", seed=1), players=players))
    give(seat, "concede")
    assert seat.decision.battle == 2
    with pytest.raises(GameError, match="two players"):
        Debrief(History.read(seat.path))


def test_a_battle_given_up_before_the_deal_has_none(profile):
    give(seat := new_game(profile, "card-battle"), "concede")
    with pytest.raises(GameError, match="before the armies were dealt"):
        Debrief(seat.history())


def test_a_battle_given_up_while_setting_up_has_one_turn(profile):
    give(seat := new_game(profile, "halfaya-pass"), "concede")
    debrief = worked(seat.history())
    assert (len(debrief.chances), debrief.split.dice, sum(debrief.split)) == (1, 0, -1)
    assert upshot(debrief) == "It was over before a shot was fired."


def test_another_rule_set_says_that_it_has_none(profile):
    with pytest.raises(GameError, match="no debrief for Western Desert"):
        Debrief(new_game(profile, shipped("western-desert")[0]).history())


def test_a_lost_journal_is_named(profile):
    (seat := conceded(profile)).close()
    journal.beside(seat.path).unlink()
    with pytest.raises(GameError, match="history is lost"):
        Debrief(History.read(seat.path))


@pytest.mark.slow
def test_playing_on_is_a_new_unranked_game_with_fresh_dice(profile):
    (seat := conceded(profile, seed=None)).close()
    history, before = History.read(seat.path), contents(profile.saves.path)
    position = Debrief(history).turn_starts[1]
    again = profile.play_on(history, position, Side.AXIS)
    assert again.view.battle == history.view(position).battle
    assert again.history().setup.seed != history.setup.seed
    give(again, "concede")
    assert sorted(record.unranked for record in profile.records()) == ["", "it was played on from a debrief"]
    assert {name: data for name, data in contents(profile.saves.path).items() if name in before} == before
    debrief = worked(again.history())
    assert (debrief.summary.first_turn, len(debrief.chances)) == (2, 1)
    assert "The position" in "".join(row.text for row in debrief_sheets.split_rows(debrief))


@pytest.mark.slow
def test_text_mode_tells_it_in_words(profile):
    seat = conceded(profile, "tunisia", hand="quick")
    said = talk(profile, seat, "debrief 7", "debrief")
    assert "no finished battle 7" in said
    assert all(part in said for part in ("Debrief of battle 1", "Turn 1, ", "The dice: ", "idle turn"))
    assert "##" not in said.partition("Debrief of battle 1")[2]
