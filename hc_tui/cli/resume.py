"""hc-tui resume"""

from pathlib import Path

import click

from hc_tui.cli import common, screens
from hc_tui.engine.errors import BadInput, GameError
from hc_tui.player.profile import Profile
from hc_tui.storage import recovery
from hc_tui.storage.savefile import DamagedSave, read_snapshot
from hc_tui.storage.snapshot import SaveSnapshot


@click.command("resume")
@click.argument("name", required=False, metavar="[NAME|PATH]")
@click.option("--previous", is_flag=True, help="Go back to the copy before the last, if the save is damaged.")
@common.ascii_only
@screens.as_text
@screens.as_json
def command(name: str | None, previous: bool, ascii_only: bool, as_text: bool, as_json: bool) -> None:
    """Reopen a saved game: by default, the unfinished one that you played last."""
    path = _chosen(name)
    if previous:
        _need_damage(path)
        screens.open_game(lambda profile: profile.recover(path), ascii_only, as_text, as_json)
        return
    try:
        with recovery.offered_in_errors(path):
            # A damaged save is reported as that, even where there is no terminal to play in.
            if not screens.has_terminal():
                read_snapshot(path)
            screens.open_game(lambda profile: profile.resume(path), ascii_only, as_text, as_json)
    except recovery.Recoverable:
        if as_text or as_json or not screens.has_terminal():
            raise
        screens.offer_recovery(path, ascii_only)


def _need_damage(path: Path) -> None:
    try:
        SaveSnapshot.read(path)
    except DamagedSave as error:
        if not recovery.offer(path):
            raise GameError(f"{error} There is no sound previous copy.") from None
    else:
        raise BadInput(f"{path} is not damaged. Resume it without --previous.")


def _chosen(name: str | None) -> Path:
    saves = Profile.local().saves
    if name is not None:
        return saves.find(name)
    if latest := saves.latest_unfinished():
        return latest.path
    raise GameError(f"There is no unfinished game in {saves.path}. Start one with 'hc-tui' or 'hc-tui play'.")
