"""Having the computer think in another process, where it does not compete with the keys for Python's one lock."""

import os
import subprocess
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from io import BufferedIOBase
from typing import cast

from hc_tui.engine.serialization import Plain
from hc_tui.match.line import BROKEN, Line
from hc_tui.match.match import Match
from hc_tui.match.play import Play
from hc_tui.match.thinker import key_of

Cancelled = Callable[[], bool]

_POLL_SECONDS = 0.02


class Worker(ABC):
    """The player's end of a process that runs a `Thinker`."""

    def advise(self, match: Match, play: Play, level: str, cancelled: Cancelled) -> None:
        """As `play.advise`, once or more, but never past the present decision. If cancelled, it may do nothing."""
        try:
            answer = self._ask(match, play, level, cancelled)
        except BROKEN:
            # The worker has died. The next request goes to its replacement.
            if not cancelled():
                play.advise(level)
            return
        _check(answer)
        codec = match.codec
        acts = [act if isinstance(act, str) else tuple(map(codec.event, act)) for act in answer["acts"]]
        play.repeat(acts, codec.notes(answer["notes"]), answer["draws"])

    def weigh(self, source: Plain, evidence: Plain) -> Plain | None:
        """Answer one of a debrief's questions about a game of this scenario. None if it has died."""
        try:
            answer = self._exchange(source, {"evidence": evidence}, lambda: False)
        except BROKEN:
            return None
        _check(answer)
        finding: Plain = answer["finding"]
        return finding

    def warm_up(self, match: Match) -> None:
        """Have it read the game in the background, so that the first thought waits neither for that nor its start."""

        def introduce(play: Play) -> None:
            with suppress(*BROKEN):
                self._ask(match, play, None, lambda: False)

        threading.Thread(target=introduce, args=[match.play()], daemon=True).start()

    def _ask(self, match: Match, play: Play, level: str | None, cancelled: Cancelled) -> Plain:
        """With no level, the worker only reads the game."""
        codec = match.codec
        position = codec.plain_position(play.position, codec.plain(play.position.state))
        request = {"seed": match.setup.seed, "position": position, "level": level}
        return self._exchange(match.loaded.source, request, cancelled)

    def _exchange(self, source: Plain, request: Plain, cancelled: Cancelled) -> Plain:
        with self._line(cancelled) as line:
            line.send({"scenario": key_of(source), **request})
            if "wanted" in (answer := line.receive()):
                line.send(source)
                answer = line.receive()
        return answer

    @abstractmethod
    def _line(self, cancelled: Cancelled) -> AbstractContextManager[Line]:
        """A line for one request, which breaks if that is cancelled."""


class OwnWorker(Worker):
    """A process for one player. It is a new interpreter on every system, and inherits nothing but its two pipes."""

    # With -P, nothing is imported from the folder that the player happens to be in.
    command: tuple[str, ...] = (sys.executable, "-P", "-m", "hc_tui.match.thinker")

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._in_use = threading.Lock()

    def kill(self) -> None:
        if process := self._process:
            process.kill()
            process.wait()

    @contextmanager
    def _line(self, cancelled: Cancelled) -> Iterator[Line]:
        with watching(cancelled, self.kill), self._in_use:
            if self._process and self._process.poll() is not None:
                self._discard(self._process)
            process = self._process = self._process or self._start()
            try:
                yield Line(cast(BufferedIOBase, process.stdout), cast(BufferedIOBase, process.stdin))
            except BaseException:
                # It may yet answer, and that would be taken for the answer to the next request.
                self._discard(process)
                raise

    def _discard(self, process: "subprocess.Popen[bytes]") -> None:
        self._process = None
        with suppress(OSError), process:
            process.kill()

    def _start(self) -> "subprocess.Popen[bytes]":
        # multiprocessing would add a second helper process, which holds the terminal and shares its signals.
        return subprocess.Popen(
            self.command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            # Each of these takes it away from the terminal: one on POSIX, and one on Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )


def _check(answer: Plain) -> None:
    if "fault" in answer:
        raise RuntimeError(f"The computer's process failed. {answer['fault']}")


@contextmanager
def watching(cancelled: Cancelled, cut: Callable[[], None]) -> Iterator[None]:
    """Call `cut` if the work inside is cancelled, to break whatever that is blocked on."""
    done = threading.Event()

    def watch() -> None:
        while not done.wait(_POLL_SECONDS):
            if cancelled():
                with suppress(OSError):
                    cut()

    (watcher := threading.Thread(target=watch, daemon=True)).start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
