"""Whose a journal is, and how much of it outlasts damage."""

import os
import shutil
import subprocess
from itertools import permutations
from random import Random

import msgpack
import pytest

from hc_tui.player.profile import Profile
from hc_tui.review.history import History
from hc_tui.storage import journal
from tests.formats.freeze import FORMATS
from tests.games import a_move, contents, entries_of, forge, give, new_game, staff_until, stored, story
from tests.terminal import GAME

FORMAT_1 = FORMATS / "1/host/players/first/saves"


def played(profile, turn, seed=1):
    (seat := staff_until(new_game(profile, name="game", seed=seed), "movement", turn)).close()
    return seat.path


def play_on(profile, path, turn):
    (seat := staff_until(profile.resume(path), "movement", turn)).close()
    return seat


def in_format_1(path):
    """As the first release wrote it: the same entries, but loose."""
    entries = [entry | ({"version": 1} if "state" in entry else {}) for entry in entries_of(path)]
    snapshot = {
        key: value for key, value in stored(path).items() if key not in ("journal_sittings", "journal_unmarked")
    }
    length = journal.beside(path).write_bytes(b"".join(map(msgpack.packb, entries)))
    forge(path, snapshot | {"journal_length": length}, version=1)
    return path


EITHER_FORMAT = pytest.mark.parametrize("stored_as", [lambda path: path, in_format_1], ids=["format 2", "format 1"])


@EITHER_FORMAT
@pytest.mark.parametrize(("mine", "theirs"), [(5, 6), (6, 5)])
def test_a_save_copied_over_another_game_does_not_take_its_journal(profile, tmp_path, stored_as, mine, theirs):
    path, friends = stored_as(played(profile, mine)), stored_as(played(Profile(tmp_path / "friend"), theirs, seed=2))
    original, past = path.read_bytes(), story(path)
    shutil.copy(friends, path)
    before = contents(path.parent)
    assert (History.read(path).last, "another game's" in History.read(path).fault) == (0, True)
    assert "kept as game.hclog.aside" in play_on(profile, path, theirs + 1).take_notice()
    after = contents(path.parent)
    assert (after["game.hclog.aside"], after["game.hcsave.aside"]) == (
        before["game.hclog"],
        before["game.hcsave.previous"],
    )
    profile.delete(path)
    assert {name for name in contents(path.parent) if "game" in name} == {"game.hclog.aside", "game.hcsave.aside"}
    path.write_bytes(original)
    assert story(path) == past


@EITHER_FORMAT
def test_an_older_copy_of_the_same_game_has_its_own_past_and_destroys_none_of_the_later(profile, stored_as):
    path = stored_as(played(profile, 2))
    older, early = path.read_bytes(), story(path)
    play_on(profile, path, 3)
    later, late = path.read_bytes(), story(path)
    path.write_bytes(older)
    assert story(path) == early
    give(seat := profile.resume(path), a_move(seat))
    seat.close()
    assert (story(path)[: len(early)], History.read(path).read_through()) == (early, "")
    path.write_bytes(later)
    assert story(path) == late
    assert play_on(profile, path, 4).history().read_through() == ""


@pytest.mark.parametrize("parted", [False, True])
def test_a_later_copy_keeps_the_history_that_it_shares_and_no_more(profile, tmp_path, parted):
    path = played(profile, 2)
    shared, folder = story(path), shutil.copytree(path.parent, tmp_path / "laptop")
    later = play_on(Profile(folder), folder / path.name, 3)
    if parted:
        give(seat := profile.resume(path), a_move(seat))
        seat.close()
    before = journal.beside(path).read_bytes()
    shutil.copy(later.path, path)
    assert story(path) == [*shared, []]
    play_on(profile, path, 4)
    assert story(path)[: len(shared) + 1] == [*shared, []]
    assert any(data.startswith(before) for data in contents(path.parent).values())


def test_no_frozen_format_1_save_takes_anothers_journal(tmp_path):
    names = ("high-command-battle", "high-command-campaign", "desert-leader-plots", "western-desert", "finished")
    for save, log in permutations(names, 2):
        shutil.copyfile(FORMAT_1 / f"{save}.hcsave", path := tmp_path / "game.hcsave")
        shutil.copyfile(FORMAT_1 / f"{log}.hclog", journal.beside(path))
        assert History.read(path).last == 0, (save, log)


def test_a_new_game_or_a_rename_spares_a_journal_that_has_lost_its_save(profile):
    profile.saves.path.mkdir()
    for name in ("game", "renamed"):
        (profile.saves.path / f"{name}.hclog").write_text(name)
    profile.saves.rename(played(profile, 1), "renamed")
    assert {b"game", b"renamed"} <= set(contents(profile.saves.path).values())


@EITHER_FORMAT
def test_what_is_played_after_a_zeroed_tail_is_read(profile, tmp_path, stored_as):
    path, sound = stored_as(played(profile, 4)), played(Profile(tmp_path / "sound"), 4)
    log, damaged_at = journal.beside(path), len(story(path))
    spared = sum(entry["end"] <= log.stat().st_size - 1000 for entry in journal.read(log))
    log.write_bytes(log.read_bytes()[:-1000] + bytes(1000))
    play_on(profile, path, 6)
    play_on(Profile(sound.parent), sound, 6)
    whole, left = story(sound), story(path)
    assert len(whole) > damaged_at > spared
    assert (left[:spared], left[damaged_at - len(whole) :]) == (whole[:spared], whole[damaged_at:])
    assert "history is lost" in History.read(path).read_through()


@EITHER_FORMAT
@pytest.mark.parametrize("filling", [bytes(700), Random(1).randbytes(700), b""], ids=["zeros", "noise", "cut out"])
def test_damage_in_the_middle_costs_only_the_batches_that_it_touches(profile, stored_as, filling):
    path = stored_as(played(profile, 4))
    log, whole, sound = journal.beside(path), story(path), History.read(path)
    data, ends = log.read_bytes(), [entry["end"] for entry in journal.read(log)]
    at = len(data) // 2
    first, last = sum(end <= at for end in ends), sum(end < at + 700 for end in ends)
    log.write_bytes(data[:at] + filling + data[at + 700 :])
    left, history = story(path), History.read(path)
    assert left[:first] == whole[:first]
    after = whole[sum(end <= ends[last] for end in ends) :]
    assert after
    assert any(left[start : start + len(after)] == after for start in (first, first + 1))
    assert "history is lost" in history.read_through()
    assert history.view(history.turns[-2]).battle.bases == sound.view(sound.turns[-2]).battle.bases


def test_no_spoilt_byte_is_ever_told_as_history(profile):
    path = played(profile, 2)
    log, whole = journal.beside(path), story(path)
    sound = log.read_bytes()
    for at in range(0, len(sound), len(sound) // 30):
        log.write_bytes(sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :])
        assert History.read(path).fault
        assert [events for events in story(path) if events and events not in whole] == []


@pytest.mark.parametrize("frozen", [False, True])
def test_msgpack_in_pure_python_reads_a_sound_journal(profile, frozen):
    path = FORMAT_1 / "western-desert.hcsave" if frozen else played(profile, 2)
    said = subprocess.check_output([*GAME, "check", str(path)], env=os.environ | {"MSGPACK_PUREPYTHON": "1"}, text=True)
    assert said.endswith("No faults.\n")
