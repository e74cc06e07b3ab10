"""hc-tui report"""

import click

from hc_tui.match.history import History
from hc_tui.match.luck import dice_sheet
from hc_tui.match.profile import Profile
from hc_tui.match.report import as_text, report_sheet


@click.command("report")
@click.argument("name", metavar="NAME|PATH")
def command(name: str) -> None:
    """Print a saved game's after-action report and dice, as text to paste."""
    history = History.read(Profile.local().saves.find(name))
    click.echo(as_text([report_sheet(history), dice_sheet(history)]))
