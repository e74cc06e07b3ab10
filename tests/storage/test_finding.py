"""Which game, or which scenario, a command means."""

import os
import shutil
import time

import pytest

from hc_tui.catalog import index
from hc_tui.player.profile import Profile
from tests.games import forge, give, new_game, staff_until


def played(profile, name, scenario="beda-fomm"):
    (seat := staff_until(new_game(profile, scenario, name=name), "")).close()
    # Saves are dated to the millisecond.
    time.sleep(0.002)
    return seat


def latest(profile):
    return profile.saves.latest_unfinished().path


@pytest.mark.parametrize("command", ["report", "check", "resume --text"])
def test_a_save_that_is_named_is_the_one_that_is_used(profile, tmp_path, monkeypatch, run, command):
    played(profile, "game")
    monkeypatch.chdir(played(Profile(tmp_path / "friend"), "game", "nibeiwa").path.parent)
    with open(os.devnull) as nothing:  # noqa: PTH123
        monkeypatch.setattr("sys.stdin", nothing)
        assert "nibeiwa" in run(f"{command} game.hcsave")[1].lower()
        assert "beda fomm" in run(f"{command} game")[1].lower()


def test_a_named_file_is_meant_even_if_only_its_previous_copy_or_its_journal_is_there(profile, tmp_path, monkeypatch):
    played(profile, "game")
    monkeypatch.chdir(played(Profile(tmp_path / "friend"), "game").path.parent)
    os.replace("game.hcsave", "game.hcsave.previous")  # noqa: PTH105
    assert [str(profile.saves.find(name)) for name in ("game.hcsave", "game.hclog")] == ["game.hcsave"] * 2


def test_a_hidden_file_that_macos_leaves_is_no_game(profile):
    played(profile, "game").path.with_name("._game.hcsave").write_bytes(b"\0\5\26\7")
    assert [each.name for each in profile.saves.listings()] == ["game"]


def test_a_file_that_is_no_save_does_not_hide_a_game(profile, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game").write_text("a report")
    assert played(profile, "game").path == profile.saves.find("game")


def test_the_way_back_to_a_named_file_holds_in_any_folder(profile, tmp_path, monkeypatch):
    friends = played(Profile(tmp_path / "friend"), "game").path
    monkeypatch.chdir(friends.parent)
    assert profile.way_back(profile.resume(profile.saves.find("game.hcsave"))).endswith(str(friends))


@pytest.mark.parametrize("name", ["tunisia", "tunisia.toml", "my.hcsave.toml"])
def test_a_scenario_file_that_is_named_is_the_one_that_is_used(tmp_path, monkeypatch, run, name):
    monkeypatch.chdir(tmp_path)
    shutil.copy(index.find("nibeiwa").path, name)
    assert run(f"check {name}")[1].startswith("Nibeiwa")


def test_no_file_hides_a_full_id_and_only_a_scenario_hides_a_short_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "high-command").mkdir()
    shutil.copy(index.find("nibeiwa").path, "high-command/tunisia")
    (tmp_path / "tunisia").write_text("a report")
    assert [index.find(name).id for name in ("high-command/tunisia", "tunisia")] == ["high-command/tunisia"] * 2


def test_the_dates_of_the_files_do_not_decide_which_was_played_last(profile, tmp_path):
    first, second = played(profile, "first"), played(profile, "second")
    os.utime(second.path, (1, 1))
    first.path.touch()
    elsewhere = Profile(shutil.copytree(profile.saves.path, tmp_path / "copy"))
    assert [latest(each).name for each in (profile, elsewhere)] == [second.path.name] * 2
    assert [each.name for each in profile.saves.listings()] == ["second", "first"]


def test_a_leftover_previous_copy_is_passed_over(profile):
    first, second = played(profile, "first"), new_game(profile, name="second")
    give(second, "end")
    second.close()
    second.path.unlink()
    assert latest(profile) == first.path


def test_an_old_game_that_is_damaged_today_is_not_the_latest(profile):
    give(first := new_game(profile, name="first"), "end")
    first.close()
    second = played(profile, "second")
    os.truncate(first.path, 9)
    assert latest(profile) == second.path


def test_a_game_that_was_only_opened_is_the_latest_even_renamed(profile):
    first, _ = played(profile, "first"), played(profile, "second")
    profile.resume(first.path).close()
    assert latest(profile) == first.path
    assert profile.saves.rename(first.path, "renamed") == latest(profile)


def test_so_is_one_outside_the_folder_for_as_long_as_it_is_there(profile, tmp_path):
    friends, own = played(Profile(tmp_path / "friend"), "game"), played(profile, "own")
    profile.resume(friends.path).close()
    assert latest(profile) == friends.path
    shutil.rmtree(friends.path.parent)
    assert latest(profile) == own.path


def test_a_game_played_since_on_another_machine_is_the_latest_unless_its_clock_is_wrong(profile, tmp_path):
    own = played(profile, "own")
    synced = profile.saves.path / shutil.copy(played(Profile(tmp_path / "laptop"), "synced").path, profile.saves.path)
    assert latest(profile) == synced
    forge(synced, written=int(time.time() + 86400) * 1000)
    assert latest(profile) == own.path
