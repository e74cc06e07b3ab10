"""Files that something else replaces or deletes while their game is open."""

import io
import json
import shutil

import pytest

import hc_tui
from hc_tui.player.profile import Profile
from hc_tui.review.history import History
from hc_tui.storage import disk, journal
from hc_tui.text.launch import play_in_json, play_in_text
from tests.games import a_move, contents, give, new_game, staff_until, story


@pytest.fixture
def seat(profile):
    return staff_until(new_game(profile, name="game"), "movement")


def played_elsewhere(seat, tmp_path):
    """The same game, taken to another machine and played on."""
    folder = shutil.copytree(seat.path.parent, tmp_path / "laptop")
    (later := staff_until(Profile(folder).resume(folder / seat.path.name), "movement", turn=2)).close()
    return later


def by_rename(path, folder):
    shutil.copyfile(path, folder / "incoming").replace(folder / path.name)


@pytest.mark.parametrize("bring", [shutil.copy, by_rename])
@pytest.mark.parametrize("with_journal", [False, True])
def test_a_later_save_that_arrives_is_left_alone_and_the_game_goes_on_under_another_name(
    seat, profile, tmp_path, bring, with_journal
):
    later = played_elsewhere(seat, tmp_path)
    give(seat, a_move(seat))
    past = story(seat.path)
    for path in [later.path, journal.beside(later.path)][: 1 + with_journal]:
        bring(path, profile.saves.path)
    theirs = contents(profile.saves.path)
    give(seat, a_move(seat))
    assert "Both are kept: this game is now 'game-2'" in seat.take_notice()
    give(seat, a_move(seat))
    assert (seat.take_notice(), seat.name) == ("", "game-2")
    assert theirs.items() <= contents(profile.saves.path).items()
    assert (story(seat.path)[: len(past)], History.read(seat.path).read_through()) == (past, "")
    assert profile.way_back(seat).endswith("resume game-2")
    assert profile.saves.latest_unfinished().summary.digest == seat.digest
    assert profile.resume(profile.saves.find("game")).digest == later.digest


def test_a_journal_that_arrives_an_order_before_its_save_is_found_by_it(seat, profile, tmp_path):
    later = played_elsewhere(seat, tmp_path)
    for path in (journal.beside(later.path), later.path):
        shutil.copy(path, profile.saves.path)
        give(seat, a_move(seat))
    assert "kept as game.hclog.aside" in seat.take_notice()
    assert story(profile.saves.find("game")) == story(later.path)
    assert History.read(seat.path).read_through() == ""


def test_a_save_that_arrives_during_a_write_is_kept(seat, profile, tmp_path, monkeypatch):
    later, twin = played_elsewhere(seat, tmp_path), disk.twin
    with monkeypatch.context() as patch:
        patch.setattr(disk, "twin", lambda *paths: (by_rename(later.path, profile.saves.path), twin(*paths)))
        give(seat, a_move(seat))
    assert "the other is now 'game-2'" in seat.take_notice()
    assert {each.summary.digest for each in profile.saves.listings()} == {seat.digest, later.digest}


@pytest.mark.parametrize("played_on", [False, True])
def test_leaving_keeps_a_game_whose_save_was_replaced_unless_the_new_one_follows_from_it(
    seat, profile, tmp_path, played_on
):
    later = played_elsewhere(seat, tmp_path)
    if played_on:
        give(seat, a_move(seat))
    shutil.copy(later.path, profile.saves.path)
    seat.close()
    digests = {each.name: each.summary.digest for each in profile.saves.listings()}
    assert digests == {"game": later.digest} | ({"game-2": seat.digest} if played_on else {})


@pytest.mark.parametrize("files", ["game.*", "game.hclog"])
@pytest.mark.parametrize("then", [lambda seat: seat.close(), lambda seat: give(seat, a_move(seat))])
def test_files_that_are_deleted_are_written_again_with_all_the_history(seat, profile, files, then):
    past = story(seat.path)
    for path in profile.saves.path.glob(files):
        path.unlink()
    then(seat)
    assert (story(seat.path)[: len(past)], History.read(seat.path).read_through()) == (past, "")
    assert ("removed game.hcsave" in seat.take_notice()) == (files == "game.*")


def test_files_that_are_only_touched_or_replaced_by_their_like_are_no_conflict(seat, profile):
    before = set(contents(profile.saves.path))
    for path in (seat.path, journal.beside(seat.path)):
        by_rename(path, profile.saves.path)
    give(seat, a_move(seat))
    assert (seat.take_notice(), set(contents(profile.saves.path))) == ("", before)


def test_text_and_json_say_so_once(seat, profile, tmp_path):
    later, order = played_elsewhere(seat, tmp_path), a_move(seat)
    shutil.copy(later.path, profile.saves.path)
    play_in_text(seat, io.BytesIO(f"{order}\nundo\n".encode()), out := io.StringIO(), profile)
    assert out.getvalue().count("this game is now 'game-2'") == 1
    assert out.getvalue().endswith("game-2.hcsave\n")
    seat = profile.resume(seat.path)
    shutil.copy(later.path, seat.path)
    play_in_json(seat, io.BytesIO(f"{order}\nundo\n".encode()), out := io.StringIO())
    said = [json.loads(line) for line in out.getvalue().splitlines()]
    assert ["Both are kept" in each["lines"][0] for each in said if each["type"] == "text"] == [True, False]


def test_a_program_that_saves_keeps_another_games_journal_and_previous_copy(seat, profile):
    seat.close()
    seat.path.unlink()
    before = set(contents(profile.saves.path).values())
    with hc_tui.start_game("nibeiwa", seed=1) as game:
        with pytest.warns(UserWarning, match="is kept as"):
            game.save(seat.path)
        game.staff()
        game.save(seat.path)
    assert before <= set(contents(profile.saves.path).values())
    assert History.read(seat.path).read_through() == ""
