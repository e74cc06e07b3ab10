"""Listing, renaming and deleting saves."""

import os
from pathlib import Path

import pytest

from hc_tui.catalog import index
from hc_tui.catalog.loading import load_scenario
from hc_tui.catalog.setup import agree
from hc_tui.engine.errors import BadInput, GameError
from hc_tui.storage import savefile
from tests.games import give, new_game, staff_until


@pytest.fixture
def seat(profile):
    (seat := staff_until(new_game(profile, name="old"), "movement", turn=2)).close()
    return seat


def files(profile):
    return sorted(path.name for path in profile.saves.path.iterdir() if not path.name.endswith(".lock"))


def test_a_rename_takes_the_history_and_the_previous_copy_along(seat, profile):
    again = profile.resume(profile.saves.rename(seat.path, "B\u00e9da 2"))
    assert files(profile) == ["B\u00e9da 2.hclog", "B\u00e9da 2.hcsave", "B\u00e9da 2.hcsave.previous"]
    assert (again.digest, again.history().fault) == (seat.digest, "")
    assert profile.saves.find("be\u0301da 2") == again.path


@pytest.mark.parametrize("name", ["../out", "/tmp/out", "a/b", "a\\b", "..", "", "a\0", "a\n", "x" * 51, "other"])
def test_a_rename_can_neither_leave_the_folder_nor_take_the_place_of_a_game(seat, profile, name):
    new_game(profile, name="other").close()
    before = files(profile)
    with pytest.raises(BadInput, match="name"):
        profile.saves.rename(seat.path, name)
    assert files(profile) == before


def test_the_longest_name_in_the_widest_script_can_be_saved(profile):
    seat = staff_until(new_game(profile, name="\U00020000" * 50), "movement")
    assert not seat.save_fault


def test_a_game_that_is_open_can_be_neither_renamed_nor_deleted(seat, profile):
    playing = profile.resume(seat.path)
    for act in (lambda: profile.saves.rename(seat.path, "new"), lambda: profile.delete(seat.path)):
        with pytest.raises(GameError, match="open somewhere else"):
            act()
    assert [listing.name for listing in profile.saves.listings()] == [playing.name]


def test_a_link_to_an_open_game_is_no_way_in(seat, profile, tmp_path):
    playing = profile.resume(seat.path)
    (link := tmp_path / "link.hcsave").symlink_to(playing.path)
    with pytest.raises(GameError, match="open somewhere else"):
        profile.resume(link)


def test_playing_through_a_link_writes_to_the_save_itself(seat, profile, tmp_path):
    (link := tmp_path / "link.hcsave").symlink_to(seat.path)
    give(profile.resume(link), "concede")
    assert (link.is_symlink(), profile.saves.listings()[0].status) == (True, "finished")


def test_deleting_spares_a_game_whose_name_only_looks_like_a_damaged_copy(seat, profile):
    new_game(profile, name="old.hcsave.damaged").close()
    profile.delete(seat.path)
    assert [listing.name for listing in profile.saves.listings()] == ["old.hcsave.damaged"]


def test_deleting_removes_that_game_alone_and_keeps_its_record(seat, profile):
    give(over := new_game(profile, name="old-2"), "concede")
    over.close()
    profile.records_path.unlink()
    profile.delete(over.path)
    assert files(profile) == ["old.hclog", "old.hcsave", "old.hcsave.previous"]
    assert len(profile.records()) == 1


def test_a_listing_reads_only_the_header(seat, profile):
    stamp = seat.path.stat().st_mtime_ns
    os.truncate(seat.path, savefile.HEADER_BYTES)
    os.utime(seat.path, ns=(stamp, stamp))
    assert profile.saves.listings()[0].summary.digest == seat.digest


@pytest.mark.parametrize("change", [Path.unlink, lambda path: path.write_text("title = ")])
def test_a_game_outlives_the_scenario_file_that_it_was_begun_from(profile, tmp_path, change):
    digests = []
    for touched in (False, True):
        (path := tmp_path / "mine.toml").write_bytes(index.find("beda-fomm").path.read_bytes())
        box = load_scenario(str(path))
        (seat := profile.new_game(box, agree(box, seed=1))).close()
        if touched:
            change(path)
        digests.append(staff_until(profile.resume(seat.path), "movement", turn=3).digest)
    assert digests[0] == digests[1]
