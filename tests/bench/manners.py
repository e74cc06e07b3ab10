"""What each manner of High Command's computer does differently and what that costs, and the same for guarding HQs."""

import argparse
from collections import Counter
from functools import partial
from statistics import fmean

from attrs import evolve

from hc_tui.cli.progress import with_progress
from hc_tui.engine.decisions import Decision
from hc_tui.match.play import Play
from hc_tui.rulesets.high_command.ai.levels import DOCTRINES
from hc_tui.rulesets.high_command.ai.manners import in_the_manner
from hc_tui.rulesets.high_command.rules.events import Shot
from hc_tui.rulesets.high_command.rules.plan import Manner
from hc_tui.sides import Side
from hc_tui.simulate.duplicate import Pairs, seatings
from hc_tui.simulate.parallel import in_parallel
from tests.games import shipped_scenario

FIRST_SEED = 400_000
VARIANTS = {
    "usual": lambda doctrine: doctrine,
    **{manner.value: partial(in_the_manner, manner) for manner in Manner},
    "guarding": lambda doctrine: evolve(doctrine, hq_care=4),
}
"""A guarded HQ is as dear as a tank, and so keeps behind the infantry."""
EARLY = 4
COLUMNS = (("advance", 9), ("foremost", 10), ("early", 13), ("dumps", 10))


def habits(side, play):
    """In the first turns: inches gained by the army and by its foremost base, and shots. Then shots at Supply Bases."""
    battles = [act.state.battle for act in play.acts]
    early = [battle for battle in battles if battle.turn <= EARLY and battle.troops(side)]
    start = next(battle for battle in early if battle.phase == "movement")
    before, after = (fmean(base.at.x for base in battle.troops(side)) for battle in (start, early[-1]))
    rearward = start.army(side).edge.outward
    foremost = max((before - base.at.x) * rearward for battle in early for base in battle.troops(side))
    seen = Counter(advance=(before - after) * rearward, foremost=foremost)
    for act, battle in zip(play.acts, battles, strict=True):
        for shot in (event for event in act.events if isinstance(event, Shot) and event.firer.side is side):
            seen.update(early=battle.turn <= EARLY, dumps=battle.bases[shot.blow.target.id].kind.is_supply)
    return seen


def play_pair(level, variant, opponent, seed):
    DOCTRINES[variant] = VARIANTS[variant](DOCTRINES[level])
    outcomes, seen = [], []
    for seats in seatings(variant, opponent):
        play = Play.opening(shipped_scenario("card-battle"), {"deck": str(seed % 7 + 1)}, seed)
        while isinstance(decision := play.decision, Decision):
            play.advise(seats[decision.side])
        outcomes.append(decision)
        seen.append(habits(next(side for side in Side if seats[side] == variant), play))
    return outcomes, seen


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.manners", description=__doc__)
    parser.add_argument("variants", nargs="*", default=list(VARIANTS), metavar="VARIANT", help=", ".join(VARIANTS))
    parser.add_argument("--level", choices=("veteran", "marshal"), default="veteran")
    parser.add_argument("--against", choices=list(DOCTRINES), help="the same level by default, with no manner")
    parser.add_argument("--pairs", type=int, default=42)
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="the first seed")
    parser.add_argument("--jobs", type=int, help="processes; one a core by default")
    asked = parser.parse_args()
    if strange := set(asked.variants).difference(VARIANTS):
        parser.error(f"there is no variant {min(strange)}")
    print(f"{'':<12}{'won':>6}{'lead':>7}{'advance':>9}{'foremost':>10}{'early shots':>13}{'at dumps':>10}")
    seeds = range(asked.seed, asked.seed + asked.pairs)
    for variant in asked.variants:
        played = in_parallel(partial(play_pair, asked.level, variant, asked.against or asked.level), seeds, asked.jobs)
        outcomes, seen = zip(*with_progress(played, len(seeds)), strict=True)
        pairs = Pairs.of([outcome for pair in outcomes for outcome in pair])
        means = (f"{fmean(game[habit] for pair in seen for game in pair):>{width}.1f}" for habit, width in COLUMNS)
        print(f"{variant:<12}{pairs.share.rate:>6.0%}{pairs.mean_lead:>+7.1f}{''.join(means)}", flush=True)


if __name__ == "__main__":
    main()
