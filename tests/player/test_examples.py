"""The example games in saves/. If a change to format or rules spoils one, make them again: python -m tests.examples"""

import shutil

import pytest

import hc_tui
from hc_tui import rulesets
from hc_tui.player.profile import Profile
from hc_tui.review.history import History
from tests.examples import EXAMPLES, FOLDER
from tests.games import catch_up, contents, give

UNDER_WAY, FINISHED = "example-halfaya-pass.hcsave", "example-sidi-rezegh.hcsave"


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "examples").mkdir()
    for path in FOLDER.glob("example-*"):
        shutil.copy(path, folder)
    return folder


def test_every_rule_set_has_one_and_they_are_small():
    assert {scenario.partition("/")[0] for scenario, *_ in EXAMPLES.values()} == set(rulesets.IDS)
    assert {path.stem for path in FOLDER.glob("example-*")} == set(EXAMPLES)
    assert sum(path.stat().st_size for path in FOLDER.glob("example-*")) < 600_000


@pytest.mark.parametrize("name", EXAMPLES)
def test_playing_one_neither_alters_it_nor_leaves_a_file_beside_it(name, folder, profile):
    before, path = contents(folder), folder / f"{name}.hcsave"
    past = History.read(path)
    seat = profile.resume(path)
    if not seat.over:
        seat.delegate()
        catch_up(seat)
        assert seat.path == profile.saves.path / path.name
        assert f"your own copy of it, '{name}'" in seat.take_notice()
        assert History.read(seat.path).last > past.last
    seat.close()
    assert (past.read_through(), History.read(seat.path).read_through()) == ("", "")
    assert contents(folder) == before
    assert sorted(path.name for path in folder.iterdir()) == sorted(before)


def test_a_copy_is_resumed_in_place_and_has_no_rank(folder, profile):
    (seat := profile.resume(folder / UNDER_WAY)).close()
    give(again := profile.resume(profile.saves.latest_unfinished().path), "concede")
    assert again.path == seat.path
    assert [bool(record.unranked) for record in profile.records()] == [True]


def test_among_a_players_own_saves_they_are_not_continued_recorded_or_altered(folder):
    before, profile = contents(folder), Profile(folder)
    assert profile.saves.latest_unfinished() is None
    profile.resume(folder / FINISHED).close()
    assert profile.records() == []
    give(profile.resume(folder / UNDER_WAY), "end")
    assert before.items() <= contents(folder).items()


def test_a_program_can_play_one_but_not_save_over_it(folder, tmp_path, profile):
    before = contents(folder)
    with hc_tui.open_game(folder / UNDER_WAY) as game:
        game.staff()
        with pytest.raises(hc_tui.GameError, match="is an example"):
            game.save(folder / UNDER_WAY)
        game.save(mine := tmp_path / "mine.hcsave")
    assert (contents(folder), profile.resume(mine).path) == (before, mine)
