"""How often each level beats another, in duplicate: every seed is played twice, with the sides swapped."""

import argparse
import sys
from functools import partial

from hc_tui.cli.progress import with_progress
from hc_tui.engine.sides import Side
from hc_tui.match.parallel import in_parallel
from hc_tui.match.simulation import simulate
from hc_tui.match.tally import Share
from tests.games import box

FIRST_SEED = 100_000
"""Far above any seed used for tuning."""
DECKS = 7
ROWS = {
    # The pairs to play, and the least share of them to be won.
    "veteran:random": (105, 0.98),
    "veteran:rush": (105, 0.80),
    "veteran:turtle": (105, 0.95),
    "veteran:recruit": (105, 0.75),
    "recruit:random": (105, 0.85),
    "marshal:veteran": (42, 0.65),
}


def summed_lead(player, opponent, seed):
    def lead(side):
        levels = {side: player, side.enemy: opponent}
        game = simulate(box("card-battle"), {"deck": str(seed % DECKS + 1)}, levels, seed, keep_events=False)
        return side.sign * game.outcome.margin

    return sum(map(lead, Side))


def pairs_won(leads):
    return Share(sum(1 if lead > 0 else 0.5 if lead == 0 else 0 for lead in leads), len(leads))


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.strength", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)}, or a level for each row it is in")
    parser.add_argument("--pairs", type=int, help="pairs in each row, for a rough look")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="the first seed")
    parser.add_argument("--jobs", type=int, help="processes; one a core by default")
    asked = parser.parse_args()
    names = {row: {row, *row.split(":")} for row in ROWS}
    if strange := set(asked.rows).difference(*names.values()):
        parser.error(f"there is no row {min(strange)}")
    print(f"{'player':<9}{'against':<9}{'pairs':>6}{'mean lead':>11}{'95% interval':>15}{'won':>8}{'target':>8}")
    short = False
    for row, (pairs, target) in ROWS.items():
        if asked.rows and names[row].isdisjoint(asked.rows):
            continue
        player, opponent = row.split(":")
        seeds = range(asked.seed, asked.seed + (asked.pairs or pairs))
        leads = list(with_progress(in_parallel(partial(summed_lead, player, opponent), seeds, asked.jobs), len(seeds)))
        won = pairs_won(leads)
        interval = "{:.0%} to {:.0%}".format(*won.interval)
        short |= won.rate < target
        print(
            f"{player:<9}{opponent:<9}{won.games:>6}{sum(leads) / won.games:>+11.1f}{interval:>15}"
            f"{won.rate:>8.1%}{target:>8.0%}  {'SHORT' if won.rate < target else 'ok'}",
            flush=True,
        )
    return short


if __name__ == "__main__":
    sys.exit(main())
