"""Who is connected. A player is in one process at a time, which holds a lock on a file that has its id.

The system frees the lock however the process dies, so while it is held the id cannot be another process's.
"""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from hc_tui.engine.errors import GameError
from hc_tui.host.home import Home

GRACE_SECONDS = 2
"""How long a process has to leave by itself. One whose terminal has stalled cannot."""


def take_over(home: Home, name: str) -> None:
    """Be this player's process for as long as this one lives, ending any other."""
    with evicted(home, name) as path:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
        os.write(descriptor, str(os.getpid()).encode())
        os.lockf(descriptor, os.F_TLOCK, 0)


def is_online(home: Home, other: str) -> bool:
    return _is_held(home.path / "online" / f"{other}.pid")


def others_online(home: Home, name: str = "") -> list[str]:
    # Closing its own file, even after only a look, would free this process's lock.
    return sorted(path.stem for path in (home.path / "online").glob("*.pid") if path.stem != name and _is_held(path))


@contextmanager
def evicted(home: Home, name: str) -> Iterator[Path]:
    """End the player's process, and let no other start meanwhile."""
    path = home.path / "online" / f"{name}.pid"
    try:
        with FileLock(path.with_suffix(".door"), timeout=3 * GRACE_SECONDS):
            for death in (signal.SIGTERM, signal.SIGKILL):
                if _is_held(path):
                    with suppress(ProcessLookupError):
                        os.kill(int(path.read_text()), death)
                    _wait_for(path)
            yield path
    except (Timeout, BlockingIOError, PermissionError):
        raise GameError(f"{name} is connected somewhere else, and that connection cannot be ended.") from None


def _wait_for(path: Path) -> None:
    deadline = time.monotonic() + GRACE_SECONDS
    while _is_held(path) and time.monotonic() < deadline:
        time.sleep(0.02)


def _is_held(path: Path) -> bool:
    with suppress(FileNotFoundError), path.open("rb") as file:
        try:
            os.lockf(file.fileno(), os.F_TEST, 0)
        except OSError:
            return True
    return False
