"""hc-tui saves"""

import click

from hc_tui.cli import common
from hc_tui.player.profile import Profile
from hc_tui.storage.folder import Listing
from hc_tui.storage.savefile import NewerSave


@click.command("saves")
@common.as_json
def command(as_json: bool) -> None:
    """List the saved games, the latest first."""
    folder = Profile.local().saves
    listings = folder.listings()
    if as_json:
        common.print_json([_as_json(listing) for listing in listings])
    elif listings:
        common.print_table([("NAME", "SCENARIO", "SIDE", "TURN", "STATUS"), *map(_as_row, listings)])
    else:
        click.echo(f"There are no saved games in {folder.path}.")


def _as_json(listing: Listing) -> dict[str, object]:
    summary = listing.summary
    return {
        "name": listing.name,
        "path": str(listing.path),
        "scenario": summary and summary.scenario,
        "turn": summary and summary.turn,
        "status": listing.status,
        "digest": summary and summary.digest,
        "fault": listing.fault and str(listing.fault),
    }


def _as_row(listing: Listing) -> tuple[str, ...]:
    if summary := listing.summary:
        return listing.name, summary.scenario.rpartition("/")[2], summary.seating, str(summary.turn), listing.status
    return listing.name, "", "", "", "newer format" if isinstance(listing.fault, NewerSave) else listing.status
