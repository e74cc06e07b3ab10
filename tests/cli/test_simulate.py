import json
import subprocess

import pytest

from hc_tui.cli.summary import summary_lines
from hc_tui.engine.decisions import CareerSummary, Outcome
from hc_tui.sides import Side, leader
from hc_tui.simulate.simulation import simulate
from tests.games import shipped_scenario
from tests.terminal import GAME, Terminal

TWO_SHORT_GAMES = (*GAME, "simulate", "beda-fomm", "--games", "2", "--seed", "1", "--option", "turn_limit=1")


def test_careers_are_summed_up_by_their_endings_and_not_by_margins():
    def career(winner, battles, victories, ending):
        terms = {"side": Side.ALLIES, "command": "", "length": 5, "posting": 2}
        summary = CareerSummary(**terms, battles=battles, victories=victories, ending=ending)
        return Outcome(winner, 0, 1, "", career=summary)

    outcomes = [career(Side.ALLIES, 5, 4, "Won"), *[career(Side.AXIS, 3, 0, "Relieved")] * 3]
    assert list(summary_lines(outcomes, {Side.AXIS: "marshal", Side.ALLIES: "rush"})) == [
        "Careers of 5 battles at posting 2: Allies (rush) against Axis (marshal)",
        "                   games  rate   95% interval",
        "Careers won            1   25%     5% to  70%",
        "",
        "Endings: Relieved 3, Won 1",
        "Battles, mean: 1.0 won of 3.5 fought",
    ]


def test_the_summary_has_rates_intervals_and_a_histogram():
    outcomes = [Outcome(leader(margin), margin, 1, "") for margin in (1, 1, 1, -2)]
    assert list(summary_lines(outcomes, {Side.AXIS: "marshal", Side.ALLIES: "rush"})) == [
        "                   games  rate   95% interval",
        "Axis (marshal)         3   75%    30% to  95%",
        "Drawn                  0    0%     0% to  49%",
        "Allies (rush)          1   25%     5% to  70%",
        "",
        "Margin (the Axis lead), mean +0.2",
        "          -2 |# 1",
        "          -1 |",
        "          +0 |",
        "          +1 |### 3",
    ]


def test_the_histogram_of_a_long_run_fits_a_small_terminal_and_hides_no_game():
    outcomes = [Outcome(leader(margin), margin, 1, "") for margin in [60] * 5000 + [-60]]
    lines = list(summary_lines(outcomes, dict.fromkeys(Side, "veteran")))
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80
    assert any(line.endswith("|# 1") for line in lines)


def test_a_script_gets_the_summary_as_json_and_no_progress_bar():
    done = subprocess.run([*TWO_SHORT_GAMES, "--json"], capture_output=True, check=True)
    assert done.stderr == b""
    assert json.loads(done.stdout)["summary"] == {
        "axis": {"games": 0, "rate": 0, "interval": [0, 0.6576]},
        "drawn": {"games": 0, "rate": 0, "interval": [0, 0.6576]},
        "allies": {"games": 2, "rate": 1, "interval": [0.3424, 1]},
        "mean_margin": -6,
        "margins": [{"least": -6, "most": -6, "games": 2}],
    }


def test_a_terminal_gets_a_progress_bar_that_leaves_no_trace():
    with Terminal(*TWO_SHORT_GAMES) as terminal:
        assert terminal.exit_status() == 0
        assert b"#...............] 1 of 2" in terminal.received
        assert "of 2" not in terminal.text
        assert "Allies (veteran)" in terminal.text


def test_a_real_game_is_timed_as_a_set_up_and_then_two_halves_a_turn():
    game = simulate(
        shipped_scenario("beda-fomm"), {"turn_limit": "2"}, dict.fromkeys(Side, "random"), 1, keep_events=False
    )
    busy = [{side for side in Side if spent[side]} for spent in game.timing.half_turns]
    assert busy == [{Side.AXIS}, {Side.ALLIES}] * 2
    assert all(game.timing.set_ups[0].values())


@pytest.mark.parametrize(("option", "is_fought"), [("", False), ("--option contacts=fight", True)])
def test_contacts_are_rolled_off_unless_it_is_told_to_fight_them(run, tmp_path, option, is_fought):
    events = tmp_path / "events.jsonl"
    run(f"simulate first-offensive --allies random --games 1 --seed 1 --option turn_limit=1 {option} --events {events}")
    assert ('"operation-began"' in events.read_text(), '"attacked"' in events.read_text()) == (is_fought, not is_fought)


def test_a_table_battle_s_turns_are_timed(run):
    [game] = json.loads(run("simulate tank-action --seed 1 --option turn_limit=2 --json")[1])["games"]
    assert set(game["slowest_turn_s"].values()) != {0}
