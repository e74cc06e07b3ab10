"""hc-tui simulate"""

from contextlib import closing, nullcontext
from functools import cache, partial

import click

from hc_tui.catalog.loading import load_scenario
from hc_tui.catalog.setup import check_level, check_seed, random_seed
from hc_tui.cli import common
from hc_tui.cli.event_log import logged
from hc_tui.cli.progress import with_progress
from hc_tui.cli.summary import summary_json, summary_lines
from hc_tui.engine.decisions import STAFF_LEVEL
from hc_tui.engine.measures import counted
from hc_tui.engine.options import settle
from hc_tui.sides import Side
from hc_tui.simulate.parallel import in_parallel
from hc_tui.simulate.simulation import Simulated, simulate

_loaded = cache(load_scenario)


@click.command("simulate")
@click.argument("scenario")
@click.option(
    "--axis",
    default=STAFF_LEVEL,
    show_default=True,
    metavar="LEVEL",
    help="The Axis player: recruit, veteran, marshal, random, rush or turtle.",
)
@click.option("--allies", default=STAFF_LEVEL, show_default=True, metavar="LEVEL", help="The Allied player.")
@click.option("--games", type=click.IntRange(min=1), default=1, show_default=True, help="How many games to play.")
@click.option("--seed", type=int, help="The first game's seed; each game adds one. The default is random.")
@common.scenario_options
@click.option("--jobs", type=click.IntRange(min=1), help="How many games to play at once. The default is one a core.")
@click.option(
    "--events", metavar="FILE", help="Write every event as JSON Lines. It replaces only an earlier such file."
)
@common.as_json
def command(
    scenario: str,
    axis: str,
    allies: str,
    games: int,
    seed: int | None,
    options: dict[str, str],
    jobs: int | None,
    events: str | None,
    as_json: bool,
) -> None:
    """Let the computer play both sides of SCENARIO."""
    loaded = load_scenario(scenario)
    levels = {Side.AXIS: check_level(loaded.ruleset, axis), Side.ALLIES: check_level(loaded.ruleset, allies)}
    settled = settle(loaded.ruleset.options(loaded.scenario), options, unattended=True)
    # Nothing is secret here, so a seed short enough to type again is better.
    first = random_seed() % 10**9 if seed is None else check_seed(seed)
    check_seed(first + games - 1)
    play_one = partial(_play, scenario, settled, levels, events is not None)
    results, outcomes = [], []
    played = with_progress(in_parallel(play_one, range(first, first + games), jobs), games)
    with nullcontext(played) if events is None else closing(logged(played, events)) as finished:
        for game in finished:
            results.append(_as_json(game))
            outcomes.append(game.outcome)
            if not as_json:
                common.print_lines([_as_line(game)])
    if as_json:
        common.print_json({"games": results, "summary": summary_json(outcomes)})
    else:
        click.echo("\n".join(["", *summary_lines(outcomes, levels)]))


def _play(scenario: str, options: dict[str, str], levels: dict[Side, str], keep_events: bool, seed: int) -> Simulated:
    return simulate(_loaded(scenario), options, levels, seed, keep_events)


def _as_line(game: Simulated) -> str:
    outcome = game.outcome
    return f"Seed {game.seed}: {outcome.text}, margin {outcome.margin:+}, {counted(outcome.turns, 'turn')}"


def _as_json(game: Simulated) -> dict[str, object]:
    return {
        "seed": game.seed,
        "seed_text": str(game.seed),
        "winner": game.outcome.winner,
        "margin": game.outcome.margin,
        "turns": game.outcome.turns,
        "digest": game.digest,
        "slowest_turn_s": {side: round(game.timing.slowest_half_turn(side), 4) for side in Side},
    }
