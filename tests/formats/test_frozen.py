"""What players stored in each released format still opens, whole, and can be played on."""

import json
import shutil

import pytest

from hc_tui import rulesets
from hc_tui.catalog.loading import load_scenario
from hc_tui.engine.decisions import Decision
from hc_tui.player.settings import load_settings
from hc_tui.review.history import History
from hc_tui.sides import Side
from hc_tui.simulate.simulation import simulate
from hc_tui.storage import migrations
from hc_tui.ui.bindings import Bindings
from tests.formats.freeze import FORMATS, PLAYERS, SETTINGS, facts, player
from tests.games import catch_up

VERSIONS = sorted(int(known.parent.name) for known in FORMATS.glob("*/known.json"))
KNOWN = {version: json.loads((FORMATS / f"{version}/known.json").read_text()) for version in VERSIONS}
GAMES = [(version, name) for version in VERSIONS for name in KNOWN[version]]
PHASES_PLAYED = 6


@pytest.fixture
def folder(version, tmp_path):
    return shutil.copytree(FORMATS / str(version), tmp_path / "frozen")


def as_far_as(then, now):
    """`now`, less the fields that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    return now


@pytest.mark.parametrize(("version", "name"), GAMES)
def test_a_game_opens_as_it_was_left_and_plays_on(folder, version, name):
    profile, known = player(folder), KNOWN[version][name]
    seat = profile.resume(profile.saves.find(name))
    assert as_far_as(known, facts(seat)) == known
    if known["can_undo"]:
        seat.undo(seat.revision)
        assert facts(seat)["positions"] < known["positions"]
    for _ in range(PHASES_PLAYED):
        if isinstance(seat.decision, Decision):
            seat.delegate()
            catch_up(seat)
    seat.close()
    history, again = History.read(seat.path), profile.resume(seat.path)
    again.close()
    assert (history.read_through(), history.last > known["positions"], again.digest) == ("", True, seat.digest)


def test_every_format_before_the_one_in_hand_is_frozen():
    assert set(range(1, migrations.current())) <= set(VERSIONS)


@pytest.mark.parametrize("version", VERSIONS)
def test_there_is_a_game_of_every_rule_set(version):
    assert all(any(name.startswith(ruleset) for name in KNOWN[version]) for ruleset in rulesets.IDS)


@pytest.mark.parametrize("version", VERSIONS)
def test_settings_records_and_keys_are_kept(folder):
    profile = player(folder)
    assert load_settings(profile.settings_path) == (SETTINGS, [])
    assert not Bindings(SETTINGS.keys).faults
    assert [(each.title, each.commander, each.success) for each in profile.records()] == [("Nibeiwa", PLAYERS[0], -1)]
    assert profile.lobby.fingerprints() == [f"SHA256:{PLAYERS[0]}"]


@pytest.mark.parametrize("version", VERSIONS)
def test_a_game_between_two_players_goes_on(folder):
    seats = [player(folder, name).lobby.sit("1") for name in PLAYERS]
    assert [seat.side for seat in seats] == [Side.AXIS, Side.ALLIES]
    deciding, waiting = sorted(seats, key=lambda seat: seat.waiting)
    deciding.submit(["end"], deciding.revision)
    waiting.catch_up()
    assert (deciding.waiting, waiting.waiting) == (True, False)
    for seat in seats:
        seat.close()


@pytest.mark.parametrize("ruleset", rulesets.IDS)
@pytest.mark.parametrize("version", VERSIONS)
def test_a_scenario_file_still_plays(folder, ruleset):
    box = load_scenario(str(folder / "scenarios" / f"{ruleset}.toml"))
    assert simulate(box, {"turn_limit": "2"}, dict.fromkeys(Side, "recruit"), 1, keep_events=False).outcome.text
