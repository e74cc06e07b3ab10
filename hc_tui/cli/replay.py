"""hc-tui replay"""

from typing import TYPE_CHECKING

import click

from hc_tui.cli import common
from hc_tui.cli.screens import need_terminal
from hc_tui.player.profile import Profile
from hc_tui.review.history import History
from hc_tui.ui.launch import launch

if TYPE_CHECKING:
    from hc_tui.ui.app import DesertApp


@click.command("replay")
@click.argument("name", metavar="NAME|PATH")
@common.ascii_only
@click.pass_context
def command(context: click.Context, name: str, ascii_only: bool) -> None:
    """Watch a saved game again, forwards and back."""
    profile = Profile.local()
    history = History.read(profile.saves.find(name))
    need_terminal("'hc-tui report' prints plain text.")

    def opening(app: "DesertApp") -> None:
        # Textual must not be imported until `launch` has set it up.
        from hc_tui.ui.screens.replay import ReplayScreen

        app.push_screen(ReplayScreen(app, history))

    launch(profile, None, ascii_only or context.find_root().params["ascii_only"], opening=opening)
