"""Whatever goes wrong during a write, the game reopens at the order in flight or the one before it."""

import errno
import itertools
import json
import os
import resource
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from random import Random

import pytest

from hc_tui.engine.errors import GameError
from hc_tui.storage import journal
from tests.games import a_move, give, new_game, staff_until
from tests.terminal import GAME

STEPS = [(Path, name) for name in ("open", "mkdir", "unlink", "hardlink_to", "replace")]
STEPS += [(os, "fsync"), (os, "utime"), (shutil, "copyfile")]


class Killed(BaseException):
    pass


class Saboteur:
    """Makes every step of a write fail, from the one with this number on."""

    def __init__(self, patch, first, error):
        self.taken, self._first, self._error = [], first, error
        for owner, name in STEPS:
            patch.setattr(owner, name, self._spoilt(getattr(owner, name), name))

    def _spoilt(self, real, name):
        def step(*args, **kwargs):
            self._take(name)
            result = real(*args, **kwargs)
            if name == "open" and "r" not in args[1]:
                return Tearing(result, self._take)
            return result

        return step

    def _take(self, name):
        self.taken.append(name)
        if len(self.taken) > self._first:
            raise self._error


class Tearing:
    """A file that can fail halfway through a write."""

    def __init__(self, file, take):
        self._file, self._take = file, take

    def __getattr__(self, name):
        return getattr(self._file, name)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._file.close()

    def write(self, data):
        self._file.write(data[: len(data) // 2])
        self._take("write")
        self._file.write(data[len(data) // 2 :])
        return len(data)


@pytest.fixture
def seat(profile):
    return staff_until(new_game(profile), "movement")


def test_a_kill_at_each_step_of_a_write_loses_at_most_the_order_in_flight(seat, profile, monkeypatch):
    kept = []
    for first in itertools.count():
        before, order = seat.digest, a_move(seat)
        with monkeypatch.context() as patch:
            saboteur = Saboteur(patch, first, Killed())
            try:
                give(seat, order)
            except Killed:
                pass
            else:
                break
        after = seat.digest
        seat.close()
        seat = profile.resume(seat.path)
        assert seat.digest in (before, after)
        assert not seat.history().read_through()
        if seat.digest == after:
            kept.append(first)
        else:
            # This write also clears up after the kill, so that the next has only its own steps.
            give(seat, order)
        seat.undo(seat.revision)
    assert {"open", "write", "fsync", "hardlink_to", "replace"} <= set(saboteur.taken)
    assert kept == list(range(saboteur.taken.index("replace") + 1, first))


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EACCES, errno.EIO])
@pytest.mark.slow
def test_an_error_at_each_step_is_told_and_trying_again_loses_nothing(seat, profile, monkeypatch, code):
    for first in itertools.count():
        before, order = seat.digest, a_move(seat)
        with monkeypatch.context() as patch:
            saboteur = Saboteur(patch, first, OSError(code, os.strerror(code)))
            give(seat, order)
        if len(saboteur.taken) <= first:
            break
        (listing,) = profile.saves.listings()
        assert listing.summary.digest == (before if seat.save_fault else seat.digest)
        assert (os.strerror(code) in seat.save_fault) == ("replace" not in saboteur.taken[:first])
        seat.save_again()
        after = seat.digest
        seat.close()
        seat = profile.resume(seat.path)
        assert (seat.digest, seat.history().read_through()) == (after, "")
        seat.undo(seat.revision)
    assert first > len(STEPS)


def test_a_journal_that_cannot_be_written_does_not_stop_the_save(seat, profile):
    log = journal.beside(seat.path)
    log.unlink()
    log.mkdir()
    give(seat, a_move(seat))
    assert not seat.save_fault
    seat.close()
    again = profile.resume(seat.path)
    assert again.digest == seat.digest
    assert "history is lost" in again.history().fault


@pytest.mark.parametrize("left", [None, 0, 0.5, 0.99])
@pytest.mark.parametrize("while_open", [False, True])
def test_a_torn_or_missing_journal_costs_history_and_not_even_undo(seat, profile, left, while_open, monkeypatch):
    before, log = seat.digest, journal.beside(seat.path)
    give(seat, a_move(seat))
    seat.close()
    if while_open:
        # With nowhere to hold its spare copy of the journal.
        monkeypatch.setattr(tempfile, "tempdir", str(log.parent / "nowhere"))
        seat = profile.resume(seat.path)
    log.unlink() if left is None else os.truncate(log, int(log.stat().st_size * left))
    if not while_open:
        seat = profile.resume(seat.path)
    seat.undo(seat.revision)
    assert seat.digest == before
    history = staff_until(seat, "movement", turn=3).history()
    assert "history is lost" in history.read_through()
    assert history.last_turn_of("allies") is not None


def test_a_save_folder_that_is_taken_away_is_made_again(seat, profile):
    shutil.rmtree(profile.saves.path)
    give(seat, a_move(seat))
    assert [listing.summary.digest for listing in profile.saves.listings()] == [seat.digest]


def test_no_game_begins_where_it_cannot_be_saved(profile):
    profile.saves.path.write_text("a file, not a folder")
    with pytest.raises(GameError, match="Cannot save in"):
        new_game(profile)


class Program:
    def __init__(self, *arguments, **options):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([*GAME, *arguments, "--json"], stdin=pipe, stdout=pipe, text=True, **options)
        self.said = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.kill()

    def send(self, line):
        print(line, file=self.process.stdin, flush=True)

    def digest(self):
        while (said := json.loads(self.process.stdout.readline()))["type"] not in ("ask", "end"):
            self.said.append(said)
        return said["digest"]


@pytest.mark.parametrize("death", [signal.SIGKILL, signal.SIGHUP, signal.SIGTERM])
@pytest.mark.slow
def test_a_real_process_that_is_killed_in_mid_play_leaves_the_game_whole_and_unlocked(profile, death):
    chance, seat = Random(death), staff_until(new_game(profile, name="game"), "movement")
    order, digests = a_move(seat), [seat.digest]
    give(seat, order)
    digests.append(seat.digest)
    seat.undo(seat.revision)
    seat.close()
    for _ in range(3):
        with Program("resume", "game") as program:
            program.digest()
            with pytest.raises(GameError, match="open somewhere else"):
                profile.resume(seat.path)
            # It now does little but write, so that the kill falls inside a write more often than not.
            program.send(f"{order}\nundo\n" * 200)
            program.digest()
            time.sleep(chance.random() / 50)
            program.process.send_signal(death)
            answered = 1 + program.process.stdout.read().count('"type": "ask"')
            assert program.process.wait(30) == -death
        revision, seat = seat.revision, profile.resume(seat.path)
        assert seat.revision - revision in (answered, answered + 1)
        assert seat.digest == digests[(seat.revision - revision) % 2]
        assert not seat.history().read_through()
        if seat.digest != digests[0]:
            seat.undo(seat.revision)
        seat.close()


def test_a_real_process_that_runs_out_of_room_says_so_and_catches_up_when_there_is_some(seat, profile):
    order = a_move(seat)
    seat.close()
    with Program("resume", seat.name) as program:
        before = program.digest()
        resource.prlimit(program.process.pid, resource.RLIMIT_FSIZE, (1000, -1))
        program.send(order)
        after = program.digest()
        assert "Cannot save" in str(program.said[-1])
        assert profile.saves.listings()[0].summary.digest == before
        resource.prlimit(program.process.pid, resource.RLIMIT_FSIZE, (-1, -1))
        program.send("save")
        assert program.digest() == after == profile.saves.listings()[0].summary.digest
    assert not profile.resume(seat.path).history().read_through()
