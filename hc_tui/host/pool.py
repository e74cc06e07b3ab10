"""The few workers that think for all the players on a host.

Requests queue on a socket that has no address, so only the processes forked with it can reach them. A player puts
one end of a new socket in the queue, and whichever worker is free next takes it and answers one request on it.
"""

import gc
import os
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from hc_tui.engine.serialization import Plain
from hc_tui.host.confinement import confine
from hc_tui.host.home import Home
from hc_tui.host.limits import MOST_WORKERS, THOUGHT_SECONDS
from hc_tui.match.line import BROKEN, Line
from hc_tui.match.thinker import Thinker
from hc_tui.match.worker import Cancelled, Worker, watching

_NICENESS = 10
_PATIENCE_SECONDS = 2
"""How long a worker waits for a player's process, which may be frozen."""


class Pool:
    """The fork server's end. `fork` runs a function in a new process, and returns the id of that."""

    def __init__(self, home: Home, fork: Callable[[Callable[[], int]], int]) -> None:
        self._home, self._fork = home, fork
        self._entrance, self._queue = socket.socketpair()
        self._entrance.setblocking(False)
        self._size = min(max(os.cpu_count() or 1, 2), MOST_WORKERS)
        self._workers: list[int] = []

    def fill(self) -> None:
        """Start the workers, or replace any that have died. If the system has no room, the next call tries again."""
        self._workers = [pid for pid in self._workers if not os.waitpid(pid, os.WNOHANG)[0]]
        with suppress(OSError):
            while len(self._workers) < self._size:
                self._workers.append(self._fork(self._work))

    def for_player(self) -> Worker:
        """Called in a player's process, which can then add to the queue, but not take from it."""
        self._queue.close()
        return PooledWorker(self._entrance)

    def close(self) -> None:
        for pid in self._workers:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)

    def _work(self) -> int:
        self._entrance.close()
        with open(os.devnull, "r+b") as nowhere:  # noqa: PTH123
            for standard in range(3):
                os.dup2(nowhere.fileno(), standard)
        confine(self._home)
        os.nice(_NICENESS)
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        gc.set_threshold(50_000)
        thinker = Thinker()
        # The queue ends once the fork server and all the players have gone.
        while descriptors := socket.recv_fds(self._queue, 1, 1)[1]:
            # The signal kills a worker that is stuck, and leaves that thought to the process that asked for it.
            signal.setitimer(signal.ITIMER_PROF, THOUGHT_SECONDS)
            with suppress(*BROKEN), socket.socket(fileno=descriptors[0]) as player:
                player.settimeout(_PATIENCE_SECONDS)
                _serve(thinker, player)
        return 0


class PooledWorker(Worker):
    def __init__(self, entrance: socket.socket) -> None:
        self._entrance = entrance

    @contextmanager
    def _line(self, cancelled: Cancelled) -> Iterator[Line]:
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                socket.send_fds(self._entrance, [b"."], [theirs.fileno()])
            with watching(cancelled, lambda: ours.shutdown(socket.SHUT_RDWR)), _line_on(ours) as line:
                line.receive()
                yield line


def _serve(thinker: Thinker, player: socket.socket) -> None:
    def ask(message: Plain) -> Plain:
        line.send(message)
        return line.receive()

    with _line_on(player) as line:
        # The worker speaks first, so that a player who has left the queue costs it nothing.
        line.send(thinker.answer(ask({"wanted": "request"}), ask))


@contextmanager
def _line_on(connection: socket.socket) -> Iterator[Line]:
    with connection.makefile("rb") as reader, connection.makefile("wb") as writer:
        yield Line(reader, writer)
