"""Saves go to the user's data folder, and those that are in a clone's saves/ follow."""

import errno
import shutil

import pytest

from hc_tui.player import profile
from hc_tui.player.profile import Profile
from hc_tui.review.history import History
from hc_tui.storage import disk
from tests.examples import FOLDER
from tests.games import contents, give, new_game, staff_until


@pytest.fixture
def clone(tmp_path, home, monkeypatch):
    """A player's things as they were kept by `make play`."""
    monkeypatch.delenv("HC_TUI_SAVES")
    monkeypatch.setattr(profile, "CHECKOUT", tmp_path / "clone")
    return Profile(tmp_path / "clone/saves", data=home / "hc-tui")


@pytest.fixture
def data(home):
    return Profile(home / "hc-tui/saves")


def played(where, name, seed=1):
    (seat := staff_until(new_game(where, name=name, seed=seed), "movement")).close()
    return seat


def test_a_game_begun_from_a_clone_is_saved_in_the_data_folder(clone, home):
    assert new_game(Profile.local()).path == home / "hc-tui/saves/beda-fomm.hcsave"


def test_all_of_a_games_files_are_moved_and_the_examples_stay(clone, data, caplog):
    played(clone, "mine")
    for name in ("mine.hcsave.damaged", "mine.hcsave.damaged-2", "mine.hclog.aside", "lone.hclog"):
        (clone.saves.path / name).write_text(name)
    own = contents(clone.saves.path)
    (clone.saves.path / "notes.txt").touch()
    examples = [shutil.copy(path, clone.saves.path) and path.name for path in FOLDER.glob("example-*")]
    Profile.local()
    assert contents(data.saves.path) == own
    assert sorted(path.name for path in clone.saves.path.iterdir()) == sorted([*examples, "notes.txt"])
    assert f"to {data.saves.path}" in caplog.text


def test_a_clash_loses_nothing_and_the_old_path_still_opens_the_same_game(clone, data, monkeypatch):
    there, here, numbered = played(data, "game", 1), played(clone, "game", 2), played(clone, "game-2", 3)
    (data.saves.path / "game-3.hclog").write_text("all that is left of a game")
    before, saves = contents(data.saves.path), Profile.local().saves
    digests = {each.name: each.summary.digest for each in saves.listings()}
    assert digests == {"game": there.digest, "game-2": numbered.digest, "game-4": here.digest}
    assert before.items() <= contents(saves.path).items()
    assert [History.read(each.path).read_through() for each in saves.listings()] == [""] * 3
    assert saves.find(str(here.path)) == saves.path / "game-4.hcsave"
    monkeypatch.chdir(clone.saves.path)
    assert saves.find("game.hcsave") == saves.path / "game-4.hcsave"


def test_a_game_that_is_open_is_moved_once_it_is_not(clone, caplog):
    seat = new_game(clone)
    assert (Profile.local().saves.listings(), "is open" in caplog.text) == ([], True)
    give(seat, "end")
    seat.close()
    assert [each.summary.digest for each in Profile.local().saves.listings()] == [seat.digest]


def test_a_disk_that_fills_up_leaves_the_game_whole_where_it_was(clone, data, monkeypatch, caplog):
    played(clone, "mine")
    before, copy = contents(clone.saves.path), disk.copy

    def filling(path, target):
        if path.suffix == ".previous":
            raise OSError(errno.ENOSPC, "No space left on device")
        copy(path, target)

    monkeypatch.setattr(disk, "copy", filling)
    Profile.local()
    assert (contents(clone.saves.path), contents(data.saves.path)) == (before, {})
    assert "No space left" in caplog.text


def test_a_record_still_leads_to_its_game(clone, data):
    played(data, "over")
    give(seat := new_game(clone, name="over"), "concede")
    seat.close()
    (record,) = (moved := Profile.local()).records()
    assert (record.path, moved.history_of(record).outcome) == (str(seat.path), seat.decision)


def test_a_link_is_moved_and_what_it_points_to_is_not(clone, tmp_path):
    seat = played(Profile(tmp_path / "synced"), "far")
    clone.saves.path.mkdir(parents=True)
    (clone.saves.path / "near.hcsave").symlink_to("../../synced/far.hcsave")
    assert Profile.local().saves.find("near").resolve() == seat.path
    assert list(clone.saves.path.iterdir()) == []


def test_nothing_is_moved_while_a_folder_is_chosen(clone, monkeypatch, tmp_path):
    played(clone, "mine")
    before = contents(clone.saves.path)
    monkeypatch.setenv("HC_TUI_SAVES", str(tmp_path / "chosen"))
    assert (Profile.local().saves.path, contents(clone.saves.path)) == (tmp_path / "chosen", before)


def test_nothing_is_moved_if_the_two_folders_are_one(clone, data):
    played(data, "mine")
    clone.saves.path.parent.mkdir()
    clone.saves.path.symlink_to(data.saves.path)
    assert [each.name for each in Profile.local().saves.listings()] == ["mine"]
