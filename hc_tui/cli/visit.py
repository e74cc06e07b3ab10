"""hc-tui visit"""

import os
import sys

import click

from hc_tui.cli import hosting
from hc_tui.console import locale_is_utf8
from hc_tui.engine.errors import GameError
from hc_tui.host.accounts import canonical
from hc_tui.host.home import Home


@click.command("visit")
@click.argument("name")
@hosting.data_folder
@hosting.idle_seconds
@hosting.most_saves
def command(name: str, home: Home, idle_seconds: int, saves: int) -> None:
    """Play as NAME on a host, with nothing but the game. This is the command for OpenSSH to force."""
    hosting.need_posix()
    from hc_tui.host.visit import ONLY_THE_GAME, visit

    if "SSH_ORIGINAL_COMMAND" in os.environ:
        raise GameError(ONLY_THE_GAME)
    sys.exit(visit(home.set_up().path, canonical(name), saves, not locale_is_utf8(), idle_seconds))
