"""The idle limit of a player whose connection is an OpenSSH server's. Its own timeouts count output as activity."""

import io
import os
import signal
import threading
import time

from hc_tui.host.presence import GRACE_SECONDS

_TERMINAL_TICK_SECONDS = 8
"""Linux notes that a terminal has been read only this often."""


class Input(io.FileIO):
    """Standard input with no buffer, so that a line that has arrived is one that `select` can see."""

    def __init__(self) -> None:
        super().__init__(0, closefd=False)
        self._last_read = time.time()

    def readline(self, size: int | None = -1, /) -> bytes:
        line = super().readline(size)
        self._last_read = time.time()
        return line

    def last_heard(self) -> float:
        """The full screen reads the terminal for itself, which shows in the terminal's time of access."""
        return max(self._last_read, os.fstat(0).st_atime + _TERMINAL_TICK_SECONDS if os.isatty(0) else 0)


class IdleTimer:
    """Ends this process as a host does: by SIGTERM, and by force if its terminal has stalled."""

    def __init__(self, source: Input, seconds: int) -> None:
        self.seconds, self.expired = seconds, False
        self._source = source
        threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        while (left := self._source.last_heard() + self.seconds - time.time()) > 0:
            time.sleep(left)
        self.expired = True
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
        time.sleep(GRACE_SECONDS)
        os._exit(1)
