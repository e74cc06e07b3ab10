import shlex
import sys

import pytest

from hc_tui.cli import main
from hc_tui.cli.play import command as play
from hc_tui.review.dice_stats import dice_sheet
from hc_tui.review.history import History
from tests.games import give, new_game, staff_until

SEED = 2**127 + 5


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*words):
        monkeypatch.setattr(sys, "argv", ["hc-tui", *words])
        with pytest.raises(SystemExit) as left:
            main()
        return left.value.code, *capsys.readouterr()

    return run


def test_a_report_is_narrow_ascii_outside_utf8_and_its_command_starts_the_same_game(run, profile, monkeypatch):
    monkeypatch.setattr("hc_tui.cli.report.locale_is_utf8", lambda: False)
    seat = new_game(profile, "card-battle", "allies", SEED, commander="Kœnig Müller", hand="quick", turn_limit=3)
    staff_until(seat, "never")
    status, text, _ = run("report", str(seat.path))
    assert status == 0
    assert text.isascii()
    assert max(map(len, text.splitlines())) <= 78
    for part in ("Muller led the Allies", "Final map", "Losses by formation", "Points by turn", "Turning", "Dice"):
        assert part in text
    words = shlex.split(text.partition("hc-tui play")[2].partition("\n\n")[0].replace("\\\n", ""))
    asked = play.make_context("play", words).params
    assert (asked["scenario"], asked["side"], asked["seed"]) == ("high-command/card-battle", "allies", SEED)
    assert asked["options"] == {"hand": "quick", "turn_limit": "3"}


def test_a_game_that_is_open_elsewhere_is_reported_without_its_seed(run, profile):
    seat = new_game(profile, "desert-war", seed=SEED)
    status, text, _ = run("report", seat.name)
    assert (status, "Still being fought" in text, str(SEED) in text) == (0, True, False)
    give(seat, "concede")
    assert "Battles" in run("report", seat.name)[1]


@pytest.mark.parametrize("command", ["report", "replay"])
def test_an_unknown_or_damaged_save_is_named(run, profile, command):
    new_game(profile, name="torn").path.write_bytes(b"sand")
    (unknown, _, asks), (damaged, _, says) = run(command, "tron"), run(command, "torn")
    assert (unknown, "'torn'" in asks, damaged, "damaged" in says) == (2, True, 1, True)


def test_a_replay_without_a_terminal_points_to_the_report(run, profile):
    status, _, error = run("replay", new_game(profile).name)
    assert (status, "hc-tui report" in error) == (1, True)


def test_faults_in_the_settings_are_named_beside_the_report(run, profile):
    profile.settings_path.parent.mkdir(parents=True, exist_ok=True)
    profile.settings_path.write_text('distances = "feet"\n[keys]\nundoo = "z"\n')
    status, text, errors = run("report", new_game(profile).name)
    assert (status, "feet" in text, "cannot be 'feet'" in errors, "'undoo'" in errors) == (0, False, True, True)


@pytest.mark.parametrize(
    ("scenario", "flags", "has_dice"),
    [("career", [], False), ("career", ["--dice"], True), ("beda-fomm", [], True), ("beda-fomm", ["--no-dice"], False)],
)
def test_a_service_record_stands_alone_unless_the_dice_are_asked_for(profile, run, scenario, flags, has_dice):
    seat = new_game(profile, scenario)
    give(seat, "concede")
    seat.close()
    status, text, _ = run("report", str(seat.path), *flags)
    assert (status, dice_sheet(History.read(seat.path)).title in text.splitlines()) == (0, has_dice)
