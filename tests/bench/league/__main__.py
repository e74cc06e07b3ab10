"""How a level of High Command fares against the exploiters, in duplicate: each seed is played from both seats."""

import argparse
from functools import partial

from hc_tui.api.bots import BotFailed
from hc_tui.catalog.setup import check_level
from hc_tui.cli.progress import with_progress
from hc_tui.engine.errors import BadInput
from hc_tui.simulate.duplicate import Pairs
from hc_tui.simulate.parallel import in_parallel
from tests.bench.league._games import exploiters, play_pair
from tests.games import shipped_scenario

FIRST_SEED = 300_000
"""Far above any seed used for tuning."""
TARGETS = {"marshal": (0.6, 0.75), "veteran": (0.4, 0.55)}
"""The share of pairs that a level must win against each exploiter, and against the league."""
ROW = "{:<20}{:>6}{:>6}{:>6}{:>6}{:>8}{:>14}{:>13}  {}"


def print_row(name, outcomes, target):
    pairs = Pairs.of(outcomes)
    counts = len(pairs.leads), pairs.won, pairs.tied, pairs.lost
    share, interval = f"{pairs.share.rate:.1%}", "{:.0%} to {:.0%}".format(*pairs.share.interval)
    verdict = "none" if target is None else f"{target:.0%} {'met' if pairs.share.rate >= target else 'missed'}"
    print(ROW.format(name, *counts, share, interval, f"{pairs.mean_lead:+.1f}", verdict), flush=True)


def arguments(league):
    parser = argparse.ArgumentParser(prog="python -m tests.bench.league", description=__doc__)
    parser.add_argument(
        "levels", nargs="*", default=list(TARGETS), metavar="LEVEL", help="both with targets by default"
    )
    parser.add_argument("--bots", default=",".join(league), metavar="A,B", help="%(default)s by default")
    parser.add_argument("--pairs", type=int, default=20, help="against each; %(default)s by default")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="the first seed; %(default)s by default")
    parser.add_argument("--jobs", type=int, help="processes; one a core by default")
    asked = parser.parse_args()
    try:
        asked.levels = [check_level(shipped_scenario("card-battle").ruleset, level) for level in asked.levels]
    except BadInput as error:
        parser.error(str(error))
    asked.bots = list(dict.fromkeys(asked.bots.split(",")))
    if strange := set(asked.bots).difference(league):
        parser.error(f"there is no exploiter {min(strange)!r}; choose from {', '.join(league)}")
    if asked.pairs < 1 or (asked.jobs is not None and asked.jobs < 1):
        parser.error("--pairs and --jobs must be at least 1")
    return asked


def measure(level, bots, seeds, jobs):
    against_each, against_all = TARGETS.get(level, (None, None))
    headings = "pairs", "won", "tied", "lost", "share", "95% interval", "lead a game", "target"
    print(ROW.format(f"{level} against", *headings), flush=True)
    outcomes = []
    for name, bot in bots.items():
        played = in_parallel(partial(play_pair, level, bot), seeds, jobs)
        row = [outcome for pair in with_progress(played, len(seeds)) for outcome in pair]
        print_row(name, row, against_each)
        outcomes += row
    print_row("the league", outcomes, against_all)


def main():
    league = exploiters()
    asked = arguments(league)
    bots = {name: league[name] for name in asked.bots}
    for level in asked.levels:
        measure(level, bots, range(asked.seed, asked.seed + asked.pairs), asked.jobs)


if __name__ == "__main__":
    try:
        main()
    except BotFailed as failure:
        raise SystemExit("\n".join([*failure.lines, failure.message])) from None
