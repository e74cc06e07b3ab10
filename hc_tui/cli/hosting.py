"""What the commands for hosts share. Nothing here needs a system that can host."""

import os
import socket
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from hc_tui.engine.errors import GameError
from hc_tui.host.home import Home, usual_folder
from hc_tui.host.limits import Limits

Command = TypeVar("Command", bound=Callable[..., None])
USUAL = Limits()

data_folder = click.option(
    "--data",
    "home",
    type=click.Path(file_okay=False, path_type=Path),
    callback=lambda _context, _parameter, path: Home((path or usual_folder()).absolute()),
    help="The host's folder: its key, its accounts and every player's saves.",
)


def limit(flag: str, name: str, about: str) -> Callable[[Command], Command]:
    return click.option(
        flag, name, type=click.IntRange(min=1), default=getattr(USUAL, name), show_default=True, help=about
    )


idle_seconds = limit("--idle-seconds", "idle_seconds", "The time allowed without a key.")
most_saves = limit("--max-saves", "saves", "Games and offers that one player may keep.")


def need_posix() -> None:
    needs = {"fork": hasattr(os, "fork"), "pseudo-terminals": hasattr(os, "login_tty") and hasattr(socket, "send_fds")}
    if lacking := [name for name, present in needs.items() if not present]:
        raise GameError(f"Hosting needs {' and '.join(lacking)}, which this system lacks. You can still play here.")
