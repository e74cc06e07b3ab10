"""What the player can do while the computer is in the middle of one long thought."""

import asyncio
import os
import signal
import sys
import threading

import pytest

from hc_tui.match.play import Play
from tests.games import digest, new_game, staff_until
from tests.hosting import children, eventually, has_ended, open_files
from tests.terminal import GAME, Terminal
from tests.ui.keyboard import app_for, at_keyboard
from tests.workers import ENDLESS, worker_command


class Stall:
    """Holds the computer inside its next piece of advice, until it is released."""

    def __init__(self, monkeypatch):
        self.entered, self.released = threading.Event(), threading.Event()
        advise = Play.advise

        def stalled(play, level):
            self.entered.set()
            assert self.released.wait(60)
            advise(play, level)

        monkeypatch.setattr(Play, "advise", stalled)

    def play(self, app, opening, script):
        async def while_stalled(keyboard):
            try:
                await keyboard.tap(opening)
                assert await asyncio.to_thread(self.entered.wait, 60)
                await script(keyboard)
            finally:
                self.released.set()

        at_keyboard(app, while_stalled)


@pytest.fixture
def seat(profile):
    return staff_until(new_game(profile), "movement")


@pytest.fixture
def stall(seat, monkeypatch):
    return Stall(monkeypatch)


def test_the_cursor_help_and_look_up_answer(profile, seat, stall):
    async def script(keyboard):
        before = keyboard.game.builder.cursor
        assert "The enemy is thinking" in await keyboard.tap("down")
        assert keyboard.game.builder.cursor == before.shifted(0, 1)
        assert "Keys" in await keyboard.tap("?")
        assert "Air strikes" in await keyboard.tap("escape / s t u k a")
        assert keyboard.game.flow.thinking

    stall.play(app_for(profile, seat), ": e n d enter enter", script)


@pytest.mark.parametrize("keys", ["g", "m", "o enter", "z", ": e n d enter enter"])
def test_no_order_is_previewed_or_given_until_a_recalled_staff_has_stopped(profile, seat, stall, keys):
    async def script(keyboard):
        revision = seat.revision
        assert "Your staff is finishing" in await keyboard.tap(f"escape {keys}")
        assert (keyboard.game.builder.partial, seat.revision) == ((), revision)
        stall.released.set()
        await keyboard.press("escape escape")
        assert not seat.staff_in_command
        assert seat.revision > revision

    stall.play(app_for(profile, seat), "D down enter", script)


def test_a_thought_is_over_and_thrown_away_before_another_game_can_open(profile, seat, stall):
    before = digest(profile, seat)

    async def script(keyboard):
        keyboard.app.open_title()
        stall.released.set()
        await keyboard.settle()
        assert "thinker" not in [thread.name for thread in threading.enumerate()]
        assert digest(profile, seat) == before

    stall.play(app_for(profile, seat), "d d", script)


@pytest.fixture
def pondering(seat, tmp_path):
    """The real program, and a pipe that ends only when its worker, which is in an endless thought, has gone."""
    seat.close()
    os.mkfifo(pipe := tmp_path / "thinker")
    command = worker_command(ENDLESS.format(pipe=pipe))
    script = f"from hc_tui.match.worker import OwnWorker; OwnWorker.command = {command}; import hc_tui.__main__"
    with Terminal(sys.executable, "-c", script, "resume") as terminal:
        terminal.expect("Turn 1")
        terminal.type("dd")
        with pipe.open("rb", buffering=0) as thinker:
            assert thinker.read(9) == b"Pondering"
            yield terminal, thinker


def test_suspending_does_not_wait_for_the_thought_to_end(profile, seat, pondering):
    terminal, thinker = pondering
    terminal.type("S")
    assert terminal.exit_status() == 0
    assert thinker.read() == b""
    assert b"Saved." in terminal.received
    assert digest(profile, seat) == seat.digest


def test_the_worker_does_not_outlive_a_player_who_is_killed(pondering):
    terminal, thinker = pondering
    terminal.process.kill()
    assert thinker.read() == b""


@pytest.mark.slow
def test_the_worker_is_ready_before_it_is_needed_and_has_nothing_of_the_terminal_or_the_save(seat):
    seat.close()
    with Terminal(*GAME, "resume") as terminal:
        terminal.expect("Turn 1")
        eventually(lambda: children(terminal.process.pid))
        (worker,) = children(terminal.process.pid)
        for each in (signal.SIGTSTP, signal.SIGWINCH):
            os.killpg(terminal.process.pid, each)
        terminal.expect("no shell")
        terminal.type("dd")
        terminal.expect("Turn 2|Fire|can fire")
        assert children(terminal.process.pid) == [worker]
        assert os.getsid(worker) == worker
        assert {name.partition(":")[0] for name in open_files(worker)} == {"pipe", os.devnull}
        terminal.hang_up()
        eventually(lambda: has_ended(worker))
