"""The process that players' processes and their workers are forked from. It has the game, one thread and no secrets.

The server asks it over a socket for a process on a given terminal, and later to end that process. Only this parent
knows whether a process id is still its child's, so only it sends signals.
"""

import gc
import os
import pkgutil
import select
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import NoReturn

import msgpack

import hc_tui
from hc_tui.catalog import index
from hc_tui.catalog.loading import load_entry
from hc_tui.engine.serialization import Plain
from hc_tui.host.home import Home
from hc_tui.host.limits import NO_ROOM
from hc_tui.host.pool import Pool
from hc_tui.host.presence import GRACE_SECONDS
from hc_tui.host.visit import visit
from hc_tui.ui.launch import prepare

_LONGEST_REQUEST = 4096
_TERMINAL_VARIABLES = ("TERM", "COLORTERM", "NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES", "TERM_PROGRAM")
_POLL_SECONDS = 0.1
_QUIET_POLL_SECONDS = 1


class ForkServer:
    """The server's end. Make it before the server has any thread, key or socket."""

    def __init__(self, folder: Path, most_saves: int) -> None:
        _warm_up()
        self._line, theirs = socket.socketpair(type=socket.SOCK_DGRAM)
        self.lifeline, alive = socket.socketpair()
        """Readable once the fork server has gone."""
        self._tickets = count()
        sys.stdout.flush()
        if not (pid := os.fork()):
            self._line.close()
            self.lifeline.close()
            _leave_with(_Parent(theirs, alive, folder, most_saves).run)
        theirs.close()
        alive.close()
        self._pid = pid

    def start(self, descriptor: int, name: str, environment: Plain, ascii_only: bool) -> int:
        """Begin a visit on a terminal or a socket, and return a ticket for it."""
        ticket = next(self._tickets)
        request = {"ticket": ticket, "name": name, "environment": environment, "ascii": ascii_only}
        socket.send_fds(self._line, [msgpack.packb(request)], [descriptor])
        return ticket

    def end(self, ticket: int) -> None:
        with suppress(OSError):
            self._line.send(msgpack.packb({"ticket": ticket}))

    def close(self) -> None:
        """End every visit, and wait for that."""
        self.lifeline.close()
        os.waitpid(self._pid, 0)


class _Parent:
    def __init__(self, line: socket.socket, alive: socket.socket, folder: Path, most_saves: int) -> None:
        self._line, self._alive, self._folder, self._most_saves = line, alive, folder, most_saves
        self._children: dict[int, int] = {}
        self._deadlines: dict[int, float] = {}
        """When each child that has been asked to leave is to be killed."""
        self._pool = Pool(Home(folder.absolute()), self._fork)

    def run(self) -> int:
        # A Ctrl-C or a service manager reaches the whole group, and the server must be the one to act on it.
        for ignored in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(ignored, signal.SIG_IGN)
        timeout = 0.0
        while self._alive not in (ready := select.select([self._line, self._alive], [], [], timeout)[0]):
            self._pool.fill()
            if ready:
                self._obey()
            self._tidy()
            timeout = _POLL_SECONDS if self._deadlines else _QUIET_POLL_SECONDS
        for ticket in list(self._children):
            self._end(ticket)
        while self._children:
            time.sleep(_POLL_SECONDS / 5)
            self._tidy()
        self._pool.close()
        return 0

    def _obey(self) -> None:
        data, descriptors, _, _ = socket.recv_fds(self._line, _LONGEST_REQUEST, 1)
        request = msgpack.unpackb(data)
        if not descriptors:
            self._end(request["ticket"])
            return
        try:
            self._children[request["ticket"]] = self._fork(lambda: self._child(descriptors[0], request))
        except OSError:
            with suppress(OSError):
                os.write(descriptors[0], f"{NO_ROOM}\n".encode())
        os.close(descriptors[0])

    def _end(self, ticket: int) -> None:
        if ticket in self._children and ticket not in self._deadlines:
            os.kill(self._children[ticket], signal.SIGTERM)
            self._deadlines[ticket] = time.monotonic() + GRACE_SECONDS

    def _tidy(self) -> None:
        for ticket, deadline in list(self._deadlines.items()):
            if os.waitpid(self._children[ticket], os.WNOHANG)[0]:
                del self._children[ticket], self._deadlines[ticket]
            elif time.monotonic() > deadline:
                os.kill(self._children[ticket], signal.SIGKILL)

    def _fork(self, work: Callable[[], int]) -> int:
        if not (pid := os.fork()):
            self._line.close()
            self._alive.close()
            _leave_with(work)
        return pid

    def _child(self, descriptor: int, request: Plain) -> int:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for restored in (signal.SIGTERM, signal.SIGHUP):
            signal.signal(restored, signal.SIG_DFL)
        _attach(descriptor)
        for variable in _TERMINAL_VARIABLES:
            os.environ.pop(variable, None)
        os.environ.update(request["environment"])
        return visit(self._folder, request["name"], self._most_saves, request["ascii"], worker=self._pool.for_player())


def _attach(descriptor: int) -> None:
    """Make it standard input, output and error. Python's own streams were set up for the server's."""
    if os.isatty(descriptor):
        os.login_tty(descriptor)
    else:
        os.setsid()
        for standard in range(3):
            os.dup2(descriptor, standard)
        os.close(descriptor)
    for standard, (name, mode) in enumerate((("stdin", "r"), ("stdout", "w"), ("stderr", "w"))):
        stream = open(standard, mode, encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def _leave_with(work: Callable[[], int]) -> NoReturn:
    """A forked process must never return into its parent's code."""
    status = 1
    try:
        status = work()
    finally:
        os._exit(status)


def _warm_up() -> None:
    """Whatever is loaded before the fork costs each player neither time nor memory."""
    prepare()
    for package in ("ui", "text", "player", "review", "rulebook", "rulesets"):
        for module in pkgutil.walk_packages([f"{hc_tui.__path__[0]}/{package}"], f"hc_tui.{package}."):
            import_module(module.name)
    load_entry(index.shipped()[0])
    gc.freeze()
