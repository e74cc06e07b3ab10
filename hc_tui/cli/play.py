"""hc-tui play"""

import click

from hc_tui.catalog.loading import load_scenario
from hc_tui.catalog.setup import SEATINGS, agree
from hc_tui.cli import common, screens
from hc_tui.engine.decisions import STAFF_LEVEL
from hc_tui.match.seat import Seat
from hc_tui.player.profile import Profile
from hc_tui.player.progress import suited


@click.command("play")
@click.argument("scenario")
@click.option(
    "--side",
    type=click.Choice(SEATINGS, case_sensitive=False),
    help="The side that you command; both is hot seat. The default is the Axis, if the scenario allows.",
)
@click.option("--level", default=STAFF_LEVEL, show_default=True, help="The computer: recruit, veteran or marshal.")
@click.option("--seed", type=int, help="Fix the dice. The default is random, and shown when the game ends.")
@common.scenario_options
@click.option("--commander", default="", metavar="NAME", help="Your name in a campaign or a career.")
@click.option("--save", metavar="NAME", help="The name to save under. The default is the scenario's.")
@common.ascii_only
@screens.as_text
@screens.as_json
def command(
    scenario: str,
    side: str | None,
    level: str,
    seed: int | None,
    options: dict[str, str],
    commander: str,
    save: str | None,
    ascii_only: bool,
    as_text: bool,
    as_json: bool,
) -> None:
    """Start a new game of SCENARIO: an id from `list`, its last part, or a file."""
    loaded = load_scenario(scenario)
    setup = agree(loaded, side, level, options, seed, commander)

    def take_seat(profile: Profile) -> Seat:
        return profile.new_game(loaded, suited(loaded, setup, options, profile.progress), save)

    screens.open_game(take_seat, ascii_only, as_text, as_json)
