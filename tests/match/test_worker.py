import os
import pickle
import sys
import threading
from pathlib import Path
from typing import get_type_hints

import pytest

from hc_tui.match.play import Play
from hc_tui.match.worker import OwnWorker
from tests.games import catch_up, new_game
from tests.workers import ENDLESS, worker_command


@pytest.fixture
def worker():
    yield (worker := OwnWorker())
    worker.kill()


@pytest.fixture
def seat(profile, worker):
    """Its staff is about to think, in the worker."""
    seat = new_game(profile, "halfaya-pass", turn_limit=5)
    seat.worker = worker
    seat.delegate(whole_battle=True)
    return seat


def forbid_thinking_here(patch):
    patch.setattr(Play, "advise", lambda *_: pytest.fail("It thought in the player's process."))


def thought_here(seat):
    worker, seat.worker = seat.worker, None
    play, seat.worker = seat.wait().play, worker
    return play.acts, play.position


def thought_by_worker(seat):
    with pytest.MonkeyPatch.context() as patch:
        forbid_thinking_here(patch)
        play = seat.wait().play
    return play.acts, play.position


@pytest.mark.parametrize(
    ("scenario", "level"),
    [
        ("halfaya-pass", "recruit"),
        pytest.param("halfaya-pass", "marshal", marks=pytest.mark.slow),
        pytest.param("western-desert/nibeiwa", "marshal", marks=pytest.mark.slow),
        pytest.param("desert-leader/gazala", "veteran", marks=pytest.mark.slow),
        pytest.param("afrika-korps/first-offensive", "veteran", marks=pytest.mark.slow),
    ],
)
def test_a_game_is_the_same_wherever_the_computer_thinks_even_with_no_fork(
    profile, worker, monkeypatch, scenario, level
):
    def played(seat):
        frames = []
        while not seat.over and seat.decision.turn <= 5:
            if not seat.waiting:
                seat.delegate()
            frames += seat.collect(seat.wait())
        return frames, seat.digest, seat.revision

    here, there = (new_game(profile, scenario, level=level) for _ in range(2))
    expected, there.worker = played(here), worker
    monkeypatch.delattr(os, "fork", raising=False)
    forbid_thinking_here(monkeypatch)
    assert played(there) == expected


def test_a_thought_is_the_same_when_it_comes_a_step_at_a_time(seat, worker):
    worker.command = worker_command("thinker.SLICE_SECONDS = 0")
    while seat.decision.turn < 3:
        assert thought_by_worker(seat) == thought_here(seat)
        seat.collect(seat.wait())


REMARKING = """
import pickle
from hc_tui.match.play import Act
advise = Play.advise
def remarking(play, level):
    play.acts.append(Act(play.decision.side, "", pickle.loads({remarks}), play.position.state))
    advise(play, level)
Play.advise = remarking
"""


def test_the_staffs_remarks_come_back(seat, worker):
    (halted,) = (kind for kind in seat.ruleset.event_types if kind.kind == "halted")
    remarks = tuple(halted(seat.side, "15 Panzer", why) for why in get_type_hints(halted)["why"])
    worker.command = worker_command(REMARKING.format(remarks=pickle.dumps(remarks)))
    acts, _ = thought_by_worker(seat)
    assert (acts[0].side, acts[0].order, acts[0].events) == (seat.side, "", remarks)


def test_one_process_reads_the_scenario_once_for_all_its_games(profile, seat, worker, tmp_path):
    noting = f"open({str(log := tmp_path / 'log')!r}, 'a').write('read ')"
    worker.command = worker_command(
        f"load = thinker.load_source; thinker.load_source = lambda source: {noting} and load(source)"
    )
    seat.warm_up()
    seat.collect(seat.wait())
    other = new_game(profile, "halfaya-pass", seed=2, turn_limit=2)
    other.worker = worker
    other.delegate(whole_battle=True)
    catch_up(other)
    assert log.read_text() == "read "


def test_a_fault_comes_back_with_its_cause(seat, worker):
    worker.command = worker_command("Play.advise = lambda *_: 1 / 0")
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        seat.wait()


def test_a_worker_that_dies_between_thoughts_is_replaced(seat, worker):
    first = thought_by_worker(seat)
    worker.kill()
    assert thought_by_worker(seat) == first


def test_a_worker_that_dies_in_a_thought_loses_nothing_and_is_replaced(seat, worker):
    worker.command = worker_command("import os; Play.advise = lambda *_: os._exit(1)")
    play = seat.wait().play
    assert (play.acts, play.position) == thought_here(seat)
    del worker.command
    assert thought_by_worker(seat) == thought_here(seat)


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_cancelling_ends_a_thought_that_would_never_finish_and_the_next_is_answered(seat, worker, tmp_path):
    os.mkfifo(pipe := tmp_path / "thinker")
    worker.command, begun = worker_command(ENDLESS.format(pipe=pipe)), threading.Event()

    def listen():
        with pipe.open("rb", buffering=0) as thinker:
            thinker.read(9)
            begun.set()
            thinker.read()

    (listener := threading.Thread(target=listen, daemon=True)).start()
    assert seat.wait(begun.is_set).play.acts == []
    listener.join()
    del worker.command
    assert thought_by_worker(seat) == thought_here(seat)


def test_nothing_is_imported_from_the_folder_that_the_player_is_in(seat, tmp_path, monkeypatch):
    (tmp_path / "msgpack.py").write_text("raise SystemExit")
    monkeypatch.setattr("sys.path", [str(Path(folder).absolute()) for folder in sys.path])
    monkeypatch.chdir(tmp_path)
    assert thought_by_worker(seat) == thought_here(seat)
