"""One pass through everything that leans on a library or on Python itself. `.ci/versions` runs it on other versions."""

import json
import subprocess

import pytest

from tests.hosting import Server
from tests.terminal import GAME, Terminal

pytestmark = pytest.mark.slow


def hc_tui(*words, typed=""):
    done = subprocess.run([*GAME, *words], input=typed, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize("scenario", ["beda-fomm", "nibeiwa", "desert-leader/gazala", "first-offensive"])
def test_a_game_is_played_saved_and_resumed(scenario):
    played = hc_tui("play", scenario, "--seed", "1", "--json", typed="staff\nstaff\n").splitlines()
    assert "refused" not in {json.loads(line)["type"] for line in played}
    assert hc_tui("resume", "--json").splitlines()[-1] == played[-1]


def test_a_scenario_of_one_s_own_is_fought_to_its_end_and_reported():
    hc_tui("new", "mine")
    played = hc_tui("play", "mine", "--seed", "1", "--option", "turn_limit=2", "--text", typed="staff battle\n" * 3)
    assert "Game over" in played
    assert "Losses by formation" in hc_tui("report", "mine")
    assert hc_tui("check", "mine").endswith("No faults.\n")


def test_games_are_simulated_side_by_side():
    out = hc_tui("simulate", "beda-fomm", "--games", "2", "--jobs", "2", "--option", "turn_limit=1", "--json")
    assert len(json.loads(out)["games"]) == 2


@pytest.mark.parametrize(("locale", "is_ascii"), [("C.UTF-8", False), ("C", True)])
def test_the_full_screen_draws_for_its_locale_and_finds_a_misspelt_rule(locale, is_ascii):
    with Terminal(*GAME, "play", "beda-fomm", LC_ALL=locale) as terminal:
        terminal.expect("Turn 1")
        terminal.type("/stuak")
        terminal.expect("Air strikes")
        assert terminal.received.isascii() == is_ascii


def test_a_hosted_game_is_there_at_the_next_visit(tmp_path):
    with Server(tmp_path / "host") as server:
        client = server.lines("ann")
        client.ask("play beda-fomm", "Orders:")
        client.ask("quit", "out of the game")
        client.ask("quit", "")
        client.last_words()
        assert server.terminal("ann").expect("Continue")
