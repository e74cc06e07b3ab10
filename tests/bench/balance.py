"""How evenly each battle is matched, with a veteran on both sides."""

import argparse
import sys
from functools import partial

from hc_tui.cli.progress import with_progress
from hc_tui.engine.sides import Side
from hc_tui.match.parallel import in_parallel
from hc_tui.match.simulation import simulate
from hc_tui.match.tally import shares
from tests.games import box

FIRST_SEED = 200_000
FAIR_SHARE = 0.2
BATTLES = {
    "beda-fomm": ("beda-fomm", {}),
    "halfaya-pass": ("halfaya-pass", {}),
    **{f"deck-{deck}": ("card-battle", {"deck": str(deck)}) for deck in range(1, 8)},
}


def outcome(name, seed):
    scenario, options = BATTLES[name]
    return simulate(box(scenario), options, dict.fromkeys(Side, "veteran"), seed, keep_events=False).outcome


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.balance", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BATTLES))
    parser.add_argument("--games", type=int, default=40, help="games of each battle")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="the first seed")
    parser.add_argument("--jobs", type=int, help="processes; one a core by default")
    asked = parser.parse_args()
    if strange := set(asked.names) - set(BATTLES):
        parser.error(f"there is no battle {min(strange)}")
    if asked.games < 1:
        parser.error("play at least one game")
    seeds = range(asked.seed, asked.seed + asked.games)
    print(f"{'battle':<14}{'games':>6}{'Axis':>8}{'drawn':>8}{'Allies':>8}{'mean margin':>13}")
    unfair = False
    for name in asked.names or BATTLES:
        outcomes = list(with_progress(in_parallel(partial(outcome, name), seeds, asked.jobs), len(seeds)))
        won = shares(outcomes)
        rates = "".join(f"{share.rate:>8.0%}" for share in won.values())
        mean = sum(each.margin for each in outcomes) / len(seeds)
        hard = " and ".join(side.noun for side in Side if won[side].rate < FAIR_SHARE)
        print(f"{name:<14}{len(seeds):>6}{rates}{mean:>+13.1f}  {f'hard for the {hard}' if hard else 'ok'}", flush=True)
        unfair = unfair or bool(hard)
    sys.exit(unfair)


if __name__ == "__main__":
    main()
