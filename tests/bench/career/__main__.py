"""Whether a career can be won and lost, and whether its choices matter. Battles come from the model, unless --real."""

import argparse
import json
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import fmean

from hc_tui.cli.progress import with_progress
from hc_tui.sides import Side
from hc_tui.simulate.parallel import in_parallel
from hc_tui.simulate.statistics import Share
from tests.bench.career.runs import POLICIES, Terms, run

FIRST_SEED = 620_000
"""Far above any seed used for tuning."""
ROWS = {
    **{policy: {"policy": policy} for policy in POLICIES},
    "recruit": {"level": "recruit"},
    **{f"posting {posting}": {"posting": posting} for posting in range(2, 6)},
    "short": {"length": "short"},
}


def won(runs):
    if not runs:
        return "none"
    share = Share(sum(each.won for each in runs), len(runs))
    return "{:.0%} ({:.0%} to {:.0%}) of {}".format(share.rate, *share.interval, len(runs))


def details(runs):
    for command in sorted({each.command for each in runs}):
        print(f"  {command:<32}{won([each for each in runs if each.command == command])}")
    print(f"  {'after losing two of three':<32}{won([each for each in runs if each.results[:3].count(False) == 2])}")
    print(f"  {'after winning all three':<32}{won([each for each in runs if each.results[:3] == [True] * 3])}")
    battles = [battle for each in runs for battle in zip(each.results, each.chances, each.bases, strict=True)]
    results, chances, bases = zip(*battles, strict=True)
    ours, theirs = map(fmean, zip(*bases, strict=True))
    print(f"  {len(battles)} battles, {fmean(results):.0%} won and {fmean(chances):.0%} forecast")
    print(f"  {ours:.0f} bases against {theirs:.0f}")
    reached = (
        [each.chances[n] for each in runs if each.chances[n:]] for n in range(max(len(each.chances) for each in runs))
    )
    print("  forecast, by battle:", *(f"{fmean(each):.0%}" for each in reached))


def picks(runs):
    offered, taken = (sum((getattr(each, name) for each in runs), Counter()) for name in ("offered", "taken"))
    for group in sorted({group for group, _ in offered}):
        rates = sorted((taken[key] / count, key[1]) for key, count in offered.items() if key[0] == group)
        what = "first answer given" if group == "signal" else "taken when offered"
        print(f"{group}, {what}: " + ", ".join(f"{name} {rate:.0%}" for rate, name in rates))


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.career", description=__doc__)
    parser.add_argument("rows", nargs="*", default=list(ROWS), metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--runs", type=int, default=300, help="for each side; %(default)s by default")
    parser.add_argument("--real", action="store_true", help="fight the battles")
    parser.add_argument("--battles", type=Path, metavar="FILE", help="add the real battles to this file of trials")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="the first seed")
    parser.add_argument("--jobs", type=int, help="processes; one a core by default")
    asked = parser.parse_args()
    if strange := set(asked.rows).difference(ROWS):
        parser.error(f"there is no row {min(strange)}")
    seeds = range(asked.seed, asked.seed + asked.runs)
    for row in asked.rows:
        both = []
        for side in Side:
            played = in_parallel(partial(run, Terms(side, is_real=asked.real, **ROWS[row])), seeds, asked.jobs)
            both += (runs := list(with_progress(played, len(seeds))))
            print(f"{row:<26}{side:<8}{won(runs)}", flush=True)
            if asked.battles:
                with asked.battles.open("a", encoding="utf-8") as file:
                    file.writelines(json.dumps(battle) + "\n" for each in runs for battle in each.battles)
            if row in ("staff", "short"):
                details(runs)
        if row == "staff":
            picks(both)


if __name__ == "__main__":
    main()
