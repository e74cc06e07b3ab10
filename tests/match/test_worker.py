import os
import signal
import threading

import pytest

from hc_tui.match.worker import CAN_FORK, apart
from tests.games import catch_up, digest, new_game

pytestmark = pytest.mark.skipif(not CAN_FORK, reason="needs fork")


def test_the_work_is_done_in_another_process():
    assert apart(lambda: {"pid": os.getpid()}, lambda: False)["pid"] != os.getpid()


def test_a_fault_in_the_work_comes_back_with_its_cause():
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        apart(lambda: 1 / 0, lambda: False)


def test_cancelling_ends_work_that_would_never_finish():
    assert apart(threading.Event().wait, lambda: True) is None


@pytest.mark.parametrize("level", ["recruit", "marshal"])
def test_a_game_is_the_same_wherever_the_computer_thinks(profile, level):
    games = []
    for thinks_in_worker in (False, True):
        seat = new_game(profile, "halfaya-pass", level=level, turn_limit=5)
        seat.thinks_in_worker = thinks_in_worker
        seat.delegate(whole_battle=True)
        catch_up(seat)
        games.append((digest(profile, seat), seat.log))
    assert games[0] == games[1]


def test_the_child_runs_none_of_its_parents_signal_handlers():
    heard = []

    def work():
        os.kill(os.getpid(), signal.SIGCONT)
        return {"heard": len(heard)}

    before = signal.signal(signal.SIGCONT, lambda *_: heard.append(1))
    try:
        assert apart(work, lambda: False) == {"heard": 0}
    finally:
        signal.signal(signal.SIGCONT, before)
