"""A fault in the program goes to a log file, never to the player's screen."""

import tempfile
import time
import traceback
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import platformdirs


def log_crash(error: BaseException) -> str:
    """Write down the traceback, and return the one line that the player sees."""
    if log := write_crash_log(error, [platformdirs.user_log_path("hc-tui"), Path(tempfile.gettempdir())]):
        return f"Something went wrong, but your saved games are safe. The details are in {log}"
    return f"Something went wrong ({type(error).__name__}), but your saved games are safe. No log could be written."


def write_crash_log(error: BaseException, folders: Iterable[Path]) -> str | None:
    """In the first folder that will take it."""
    for folder in folders:
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            prefix = time.strftime("hc-tui-crash-%Y%m%d-%H%M%S-")
            with tempfile.NamedTemporaryFile(
                "w", encoding="utf-8", errors="backslashreplace", dir=folder, prefix=prefix, suffix=".log", delete=False
            ) as log:
                traceback.print_exception(error, file=log)
            return log.name
    return None
