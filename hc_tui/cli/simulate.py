"""hc-tui simulate"""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, nullcontext
from functools import cache, partial

import click
from attrs import asdict

from hc_tui.api.bots import BotFailed, BotFile, seated
from hc_tui.catalog.loading import load_scenario
from hc_tui.catalog.setup import check_level, check_seed, random_seed
from hc_tui.cli import common
from hc_tui.cli.event_log import logged
from hc_tui.cli.progress import with_progress
from hc_tui.cli.summary import pairs_json, pairs_lines, summary_json, summary_lines
from hc_tui.engine.decisions import STAFF_LEVEL
from hc_tui.engine.errors import BadInput
from hc_tui.engine.measures import counted
from hc_tui.engine.options import settle
from hc_tui.engine.ruleset import AnyRuleSet
from hc_tui.engine.text import inert
from hc_tui.sides import Side
from hc_tui.simulate.duplicate import Pairs, seatings
from hc_tui.simulate.parallel import in_parallel
from hc_tui.simulate.simulation import Simulated, simulate

_loaded = cache(load_scenario)


@click.command("simulate")
@click.argument("scenario")
@click.option(
    "--axis",
    default=STAFF_LEVEL,
    show_default=True,
    metavar="PLAYER",
    help="The Axis player: recruit, veteran, marshal, random, rush, turtle, or your own bot's FILE.py.",
)
@click.option("--allies", default=STAFF_LEVEL, show_default=True, metavar="PLAYER", help="The Allied player.")
@click.option("--games", type=click.IntRange(min=1), default=1, show_default=True, help="How many seeds to play.")
@click.option("--duplicate", is_flag=True, help="Play each seed twice, with the seats swapped, and score the pairs.")
@click.option("--seed", type=int, help="The first seed; each of the next adds one. The default is random.")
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
    duplicate: bool,
    seed: int | None,
    options: dict[str, str],
    jobs: int | None,
    events: str | None,
    as_json: bool,
) -> None:
    """Let the computer, or your own bots, play both sides of SCENARIO."""
    loaded = load_scenario(scenario)
    players = _player(loaded.ruleset, axis), _player(loaded.ruleset, allies)
    settled = settle(loaded.ruleset.options(loaded.scenario), options, unattended=True)
    # Nothing is secret here, so a seed short enough to type again is better.
    first = random_seed() % 10**9 if seed is None else check_seed(seed)
    check_seed(first + games - 1)
    seats = seatings(*players)[: 2 if duplicate else 1]
    fixtures = [(number, seating) for number in range(first, first + games) for seating in seats]
    play_one = partial(_play, scenario, settled, events is not None)
    results, outcomes = [], []
    played = with_progress(in_parallel(play_one, fixtures, jobs), len(fixtures))
    with _showing_tracebacks(), nullcontext(played) if events is None else closing(logged(played, events)) as finished:
        for game in finished:
            results.append(_as_json(game))
            outcomes.append(game.outcome)
            if not as_json:
                common.print_lines([_as_line(game, duplicate)])
    names = {side: str(player) for side, player in seats[0].items()}
    if as_json:
        pairs = {"pairs": pairs_json(Pairs.of(outcomes), names)} if duplicate else {}
        common.print_json({"games": results, "summary": summary_json(outcomes), **pairs})
    else:
        common.print_lines(
            ["", *(pairs_lines(Pairs.of(outcomes), names) if duplicate else summary_lines(outcomes, names))]
        )


@contextmanager
def _showing_tracebacks() -> Iterator[None]:
    try:
        yield
    except BotFailed as failure:
        for line in failure.lines:
            click.echo(inert(line), err=True)
        raise


def _player(ruleset: AnyRuleSet, word: str) -> str | BotFile:
    if "." in word or "/" in word:
        return BotFile.read(word)
    try:
        return check_level(ruleset, word)
    except BadInput as error:
        raise BadInput(f"{error} A bot is named by its file, such as bot.py.") from None


def _play(
    scenario: str, options: dict[str, str], keep_events: bool, fixture: tuple[int, Mapping[Side, str | BotFile]]
) -> Simulated:
    loaded, (seed, players) = _loaded(scenario), fixture
    with seated(players, loaded, seed) as ready:
        return simulate(loaded, options, ready, seed, keep_events)


def _as_line(game: Simulated, names_seat: bool) -> str:
    outcome, seat = game.outcome, f", {game.players[Side.AXIS]} as the Axis" if names_seat else ""
    if career := outcome.career:
        won = f"{career.victories} of {counted(career.battles, 'battle')} won"
        return f"Seed {game.seed}{seat}: {career.command or career.side.noun}. {outcome.text}, with {won}"
    return f"Seed {game.seed}{seat}: {outcome.text}, margin {outcome.margin:+}, {counted(outcome.turns, 'turn')}"


def _as_json(game: Simulated) -> dict[str, object]:
    return {
        "seed": game.seed,
        "seed_text": str(game.seed),
        "players": game.players,
        "winner": game.outcome.winner,
        "margin": game.outcome.margin,
        "turns": game.outcome.turns,
        **({"career": asdict(game.outcome.career)} if game.outcome.career else {}),
        "digest": game.digest,
        "slowest_turn_s": {side: round(game.timing.slowest_half_turn(side), 4) for side in Side},
    }
