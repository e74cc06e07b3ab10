"""hc-tui resume"""

from pathlib import Path

import click

from hc_tui.cli import common, screens
from hc_tui.engine.errors import GameError
from hc_tui.match.profile import Profile
from hc_tui.match.savefile import read_snapshot


@click.command("resume")
@click.argument("name", required=False, metavar="[NAME|PATH]")
@common.ascii_only
@screens.as_text
@screens.as_json
def command(name: str | None, ascii_only: bool, as_text: bool, as_json: bool) -> None:
    """Reopen a saved game: by default, the most recent that is still being played."""
    path = _chosen(name)
    # A damaged save is reported as that, even where there is no terminal to play in.
    read_snapshot(path)
    screens.open_game(lambda profile: profile.resume(path), ascii_only, as_text, as_json)


def _chosen(name: str | None) -> Path:
    saves = Profile.local().saves
    if name is not None:
        return saves.find(name)
    if latest := saves.latest_unfinished():
        return latest.path
    raise GameError(f"There is no unfinished game in {saves.path}. Start one with 'hc-tui' or 'hc-tui play'.")
