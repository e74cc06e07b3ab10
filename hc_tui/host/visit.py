"""One player's process on a host, whether `serve` forked it or an OpenSSH server started it."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from hc_tui.engine.errors import GameError
from hc_tui.engine.text import inert
from hc_tui.host import presence
from hc_tui.host.accounts import Accounts
from hc_tui.host.confinement import confine
from hc_tui.host.guest import Guest
from hc_tui.host.home import Home
from hc_tui.host.idle import IdleTimer, Input
from hc_tui.host.limits import LARGEST_TERMINAL, MOST_MEMORY, idle_notice
from hc_tui.match.worker import Worker
from hc_tui.player.crashes import write_crash_log
from hc_tui.text.front_desk import FrontDesk
from hc_tui.ui.launch import launch, prepare

ONLY_THE_GAME = "This host offers the game and nothing else. Connect with no command."
_ENDED = "The host has ended this connection. Your games are saved."
_SORRY = "Something went wrong, but your games are safe. Please connect again, and tell the host's owner."
_OUT_OF_MEMORY = f"You have reached this host's limit of {MOST_MEMORY >> 20} MiB of memory. Your games are saved."


def visit(
    folder: Path,
    name: str,
    most_saves: int,
    ascii_only: bool = False,
    idle_seconds: int | None = None,
    worker: Worker | None = None,
) -> int:
    """Play on standard input and output until the player leaves, and return an exit status.

    `serve` gives no `idle_seconds`, since it keeps the time itself. With no `worker`, the computer thinks here.
    """
    home = Home(folder.absolute())
    try:
        confine(home)
        # From here on every path is relative, so that no message can show where the host keeps its files.
        os.chdir(home.path)
        home = Home(Path())
        presence.take_over(home, name)
        Accounts(home).enrol(name)
        farewell, status = _play(Guest(home, name, most_saves, worker), ascii_only, idle_seconds), 0
    except GameError as error:
        farewell, status = str(error), 1
    except (BrokenPipeError, ConnectionResetError, KeyboardInterrupt):
        return 1
    except Exception as error:
        write_crash_log(error, [home.logs])
        farewell, status = _OUT_OF_MEMORY if isinstance(error, MemoryError) else _SORRY, 1
    with suppress(OSError):
        print(inert(farewell), end="\n" if farewell else "", flush=True)
    return status


def _play(guest: Guest, ascii_only: bool, idle_seconds: int | None) -> str:
    source = Input()
    timer = IdleTimer(source, idle_seconds) if idle_seconds else None

    def unless_idle(farewell: str) -> str:
        return idle_notice(timer.seconds) if timer and timer.expired else farewell

    if os.isatty(0) and os.isatty(1) and os.environ.get("TERM", "dumb") != "dumb":
        prepare()
        from hc_tui.ui.driver import SteadyDriver

        SteadyDriver.largest = LARGEST_TERMINAL
        return unless_idle(launch(guest, None, ascii_only))
    signal.signal(signal.SIGTERM, lambda *_: _leave(unless_idle(_ENDED)))
    FrontDesk(guest, guest.lobby, source, sys.stdout, ascii_only).attend()
    return ""


def _leave(farewell: str) -> NoReturn:
    with suppress(OSError):
        os.write(1, f"{farewell}\n".encode())
    os._exit(0)
