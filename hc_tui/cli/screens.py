"""Opening the full-screen game."""

import os
import sys
from collections.abc import Callable

import click

from hc_tui.engine.errors import GameError
from hc_tui.match.profile import Profile
from hc_tui.match.seat import Seat
from hc_tui.ui.launch import launch


def open_title(ascii_only: bool) -> None:
    _run(lambda _: None, ascii_only)


def open_game(take_seat: Callable[[Profile], Seat], ascii_only: bool) -> None:
    _run(take_seat, ascii_only or click.get_current_context().find_root().params["ascii_only"])


def _run(take_seat: Callable[[Profile], Seat | None], ascii_only: bool) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        raise GameError("The game needs a terminal that can move its cursor.")
    profile = Profile.local()
    if farewell := launch(profile, take_seat(profile), ascii_only):
        click.echo(farewell)
