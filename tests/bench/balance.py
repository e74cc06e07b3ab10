"""How evenly each battle is matched, with a veteran on both sides."""

import argparse
import sys
from functools import partial

from hc_tui.cli.progress import with_progress
from hc_tui.sides import Side
from hc_tui.simulate.parallel import in_parallel
from hc_tui.simulate.simulation import simulate
from hc_tui.simulate.statistics import shares
from tests.games import shipped, shipped_scenario

FIRST_SEED = 200_000
BATTLES = {
    **{name: (name, {}) for name in ("high-command/beda-fomm", "high-command/halfaya-pass")},
    **{f"high-command/deck-{deck}": ("card-battle", {"deck": str(deck)}) for deck in range(1, 8)},
    **{name: (name, {}) for name in (*shipped("western-desert"), *shipped("desert-leader"), *shipped("afrika-korps"))},
}
TERMS = {
    # The games of each battle, and the least share of them that a side should win.
    "high-command": (40, 0.2),
    "western-desert": (200, 0.25),
    "desert-leader": (40, 0.2),
    "afrika-korps": (60, 0.2),
}
AS_PRINTED = "desert-leader"
"""Its forces are not ours to tune, so a battle may have a hard side if the new-game screen names that side."""


def outcome(name, seed):
    scenario, options = BATTLES[name]
    return simulate(
        shipped_scenario(scenario), options, dict.fromkeys(Side, "veteran"), seed, keep_events=False
    ).outcome


def is_unfair(name, asked):
    games, fair_share = TERMS[name.split("/")[0]]
    seeds = range(asked.seed, asked.seed + (asked.games or games))
    outcomes = list(with_progress(in_parallel(partial(outcome, name), seeds, asked.jobs), len(seeds)))
    won = shares(outcomes)
    rates = "".join(f"{share.rate:>8.0%}" for share in won.values())
    mean = sum(each.margin for each in outcomes) / len(seeds)
    hard = [side for side in Side if won[side].rate < fair_share]
    named = shipped_scenario(BATTLES[name][0]).scenario.hard_side if name.startswith(AS_PRINTED) else None
    is_wrong = hard != ([named] if named else [])
    found = f"hard for the {' and '.join(side.noun for side in hard)}" if hard else "even"
    print(f"{name:<34}{len(seeds):>6}{rates}{mean:>+13.1f}  {found}: {'WRONG' if is_wrong else 'ok'}", flush=True)
    return is_wrong


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.balance", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="any part of a battle's name, such as deck-3")
    parser.add_argument("--games", type=int, help="games of each battle")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="the first seed")
    parser.add_argument("--jobs", type=int, help="processes; one a core by default")
    asked = parser.parse_args()
    if strange := [part for part in asked.names if not any(part in name for name in BATTLES)]:
        parser.error(f"there is no battle {strange[0]}")
    if asked.games is not None and asked.games < 1:
        parser.error("play at least one game")
    print(f"{'battle':<34}{'games':>6}{'Axis':>8}{'drawn':>8}{'Allies':>8}{'mean margin':>13}")
    return sum(is_unfair(name, asked) for name in BATTLES if any(part in name for part in asked.names or [""]))


if __name__ == "__main__":
    sys.exit(main())
