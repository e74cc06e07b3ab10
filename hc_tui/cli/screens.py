"""Opening a game: full-screen, or as lines of text or JSON. Each way imports only what it needs, to start fast."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

import click

from hc_tui.cli import common
from hc_tui.console import locale_is_utf8, runnable
from hc_tui.engine.errors import BadInput, GameError
from hc_tui.match.seat import Seat
from hc_tui.player.profile import Profile

as_text = click.option("--text", "as_text", is_flag=True, help="Play in plain lines, with no map.")
as_json = click.option("--json", "as_json", is_flag=True, help="Play in lines of JSON, for programs.")


def open_title(ascii_only: bool) -> None:
    _run(lambda _: None, ascii_only)


def open_game(
    take_seat: Callable[[Profile], Seat], ascii_only: bool, as_text: bool = False, as_json: bool = False
) -> None:
    if as_text and as_json:
        raise BadInput("Choose --text or --json, not both.")
    if as_text or as_json:
        _converse(take_seat, as_json)
    else:
        _run(take_seat, ascii_only or click.get_current_context().find_root().params["ascii_only"])


def offer_recovery(path: Path, ascii_only: bool) -> None:
    """Open the saved games at a damaged one, with the question of its previous copy."""
    from hc_tui.ui.launch import launch

    if farewell := launch(Profile.local(), None, ascii_only, opening=lambda app: app.open_damaged(path)):
        _say_farewell(farewell)


def has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()) and os.environ.get("TERM") != "dumb"


def need_terminal(otherwise: str) -> None:
    if not has_terminal():
        raise GameError(f"The full screen needs a terminal that can move its cursor. {otherwise}")


def _converse(take_seat: Callable[[Profile], Seat], as_json: bool) -> None:
    from hc_tui.text.launch import play_in_json, play_in_text

    if sys.stdin is None:
        raise GameError("Standard input is closed, so no order can be read.")
    profile = Profile.local()
    seat = take_seat(profile)
    if as_json:
        play_in_json(seat, sys.stdin.buffer, sys.stdout)
    else:
        play_in_text(seat, sys.stdin.buffer, sys.stdout, profile, key_faults=common.key_faults)
    # Leaving may have had to save the game again, and nothing may follow JSON's last answer.
    if notice := seat.take_notice():
        common.warn(notice)


def _run(take_seat: Callable[[Profile], Seat | None], ascii_only: bool) -> None:
    from hc_tui.ui.launch import launch

    need_terminal("To play in plain lines, give --text to 'hc-tui play' or 'hc-tui resume'.")
    profile = Profile.local()
    if farewell := launch(profile, take_seat(profile), ascii_only):
        _say_farewell(farewell)


def _say_farewell(farewell: str) -> None:
    """It may end with a command, which must name the save exactly."""
    words, run, command = farewell.partition("hc-tui resume ")
    common.print_lines([words + run + runnable(command, ascii_only=not locale_is_utf8())])
