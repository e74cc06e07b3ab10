"""hc-tui report"""

import click

from hc_tui.cli import common
from hc_tui.console import locale_is_utf8
from hc_tui.player.profile import Profile
from hc_tui.player.settings import load_settings
from hc_tui.review.dice_stats import dice_sheet
from hc_tui.review.history import History
from hc_tui.review.report import as_text, report_sheet


@click.command("report")
@click.argument("name", metavar="NAME|PATH")
@click.option("--dice/--no-dice", default=None, help="Add the dice page, as is usual for any game but a career.")
def command(name: str, dice: bool | None) -> None:
    """Print a saved game's after-action report and dice, or a career's service record, as text to paste."""
    profile = Profile.local()
    history, (settings, faults) = History.read(profile.saves.find(name)), load_settings(profile.settings_path)
    for fault in (*faults, *common.key_faults(settings.keys)):
        common.warn(f"{profile.settings_path}: {fault}")
    has_dice = history.loaded.scenario.kind != "career" if dice is None else dice
    sheets = [report_sheet(history), *([dice_sheet(history)] if has_dice else [])]
    click.echo(as_text(sheets, settings.metric, not locale_is_utf8()))
