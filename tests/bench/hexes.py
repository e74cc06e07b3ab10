"""How long the computer keeps a player waiting in the hex games."""

from collections import defaultdict
from statistics import median

from hc_tui.sides import Side
from hc_tui.simulate.simulation import simulate
from tests.bench.screens import FLOOR, RUNS, sample
from tests.games import shipped, shipped_scenario

LIMITS = {"western-desert": 1, "desert-leader": 3, "afrika-korps": 3}
"""For a veteran."""
SEEDS = (1, 2)


def slowest_turn(ruleset, level):
    levels = dict.fromkeys(Side, level)
    names = ["afrika-korps/campaign"] if ruleset == "afrika-korps" else shipped(ruleset)
    games = (simulate(shipped_scenario(name), {}, levels, seed, keep_events=False) for name in names for seed in SEEDS)
    return max(game.timing.slowest_half_turn(side) for game in games for side in Side)


def measure(_scratch):
    floor = defaultdict(list)
    for _ in range(RUNS):
        sample(floor, FLOOR)
    start = median(floor["start"])
    yield "floor: start, ms", start * 1000, None
    for ruleset, limit in LIMITS.items():
        yield f"{ruleset}: veteran's slowest turn, x floor", slowest_turn(ruleset, "veteran") / start, limit
        yield f"{ruleset}: marshal's slowest turn, x floor", slowest_turn(ruleset, "marshal") / start, None
