"""What each manner of High Command's computer does differently and what that costs, and the same for guarding HQs."""

import argparse
from functools import partial
from itertools import chain, pairwise
from statistics import fmean
from typing import NamedTuple

import numpy as np
from attrs import evolve

from hc_tui.cli.progress import with_progress
from hc_tui.engine.decisions import Decision
from hc_tui.geometry.grid import distance
from hc_tui.match.play import Play
from hc_tui.rulesets.high_command.ai.levels import DOCTRINES
from hc_tui.rulesets.high_command.ai.manners import in_the_manner
from hc_tui.rulesets.high_command.ai.tasks import centre
from hc_tui.rulesets.high_command.rules.events import Shot
from hc_tui.rulesets.high_command.rules.plan import Manner
from hc_tui.sides import Side
from hc_tui.simulate.duplicate import Pairs, seatings
from hc_tui.simulate.parallel import in_parallel
from tests.bench.strength import BATTLES
from tests.games import shipped_scenario

FIRST_SEED = 400_000
VARIANTS = {
    "usual": lambda doctrine: doctrine,
    **{manner.value: partial(in_the_manner, manner) for manner in Manner},
    "guarding": lambda doctrine: evolve(doctrine, hq_care=4),
}
"""A guarded HQ is as dear as a tank, and so keeps behind the infantry."""
EARLY = 4
"""The turns in which a manner should show."""
WALK = 3
"""The move of Foot, in inches."""


class Habits(NamedTuple):
    """What the other player sees in the early turns. All but the last are in inches."""

    advance: float
    surge: float
    """The most that its quick bases gained together in one turn."""
    spread: float
    """How far a base is from the middle of its division."""
    furthest: float
    shots: float


def habits(side, play):
    battles = [act.state.battle for act in play.acts if act.state.battle.turn <= EARLY]
    start = next(battle for battle in battles if battle.phase == "movement")
    turns = [start, *{battle.turn: battle for battle in battles[battles.index(start) :]}.values()]

    def gain(then, now, slowest=0):
        bases = [base for base in then.troops(side) if base.kind.move > slowest and now.bases[base.id].on_table]
        return fmean([base.at.x - now.bases[base.id].at.x for base in bases] or [0]) * start.army(side).edge.outward

    straying = [
        distance(base.at, centre(battle.division(base.division))) for battle in turns for base in battle.troops(side)
    ]
    events = (event for act in play.acts if act.state.battle.turn <= EARLY for event in act.events)
    return Habits(
        advance=gain(start, turns[-1]),
        surge=max(gain(then, now, WALK) for then, now in pairwise(turns)),
        spread=fmean(sorted(straying)[: len(straying) * 3 // 4]),
        furthest=max(straying),
        shots=sum(isinstance(event, Shot) and event.firer.side is side for event in events),
    )


def play_pair(level, variant, opponent, field, seed):
    DOCTRINES[variant] = VARIANTS[variant](DOCTRINES[level])
    scenario, options = BATTLES[field][seed % len(BATTLES[field])]
    outcomes, seen = [], []
    for seats in seatings(variant, opponent):
        play = Play.opening(shipped_scenario(scenario), options, seed)
        while isinstance(decision := play.decision, Decision):
            play.advise(seats[decision.side])
        outcomes.append(decision)
        seen.append(habits(next(side for side in Side if seats[side] == variant), play))
    return outcomes, seen


def recognised(seen):
    """The share of each variant's games that look most like it. The first half teach what each looks like."""
    taught = {variant: np.array(games[: len(games) // 2]) for variant, games in seen.items()}
    usual = {variant: games.mean(axis=0) for variant, games in taught.items()}
    scatter = np.linalg.pinv(sum(np.cov(games.T) for games in taught.values()))

    def guess(game):
        return min(usual, key=lambda variant: (off := game - usual[variant]) @ scatter @ off)

    return {
        variant: fmean(guess(game) == variant for game in games[len(games) // 2 :]) for variant, games in seen.items()
    }


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.manners", description=__doc__)
    parser.add_argument("variants", nargs="*", default=list(Manner), metavar="VARIANT", help=", ".join(VARIANTS))
    parser.add_argument("--level", choices=("veteran", "marshal"), default="veteran")
    parser.add_argument("--against", choices=list(DOCTRINES), help="the same level by default, with no manner")
    parser.add_argument("--places", action="store_true", help="play at the places and in the missions")
    parser.add_argument("--pairs", type=int, default=56)
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="the first seed")
    parser.add_argument("--jobs", type=int, help="processes; one a core by default")
    asked = parser.parse_args()
    if strange := set(asked.variants).difference(VARIANTS):
        parser.error(f"there is no variant {min(strange)}")
    print(f"{'':<12}{'won':>6}{'lead':>7}{''.join(f'{habit:>10}' for habit in Habits._fields)}")
    field = "high-command places" if asked.places else "high-command"
    seeds, seen = range(asked.seed, asked.seed + asked.pairs), {}
    for variant in map(str, asked.variants):
        pair = partial(play_pair, asked.level, variant, asked.against or asked.level, field)
        outcomes, games = zip(*with_progress(in_parallel(pair, seeds, asked.jobs), len(seeds)), strict=True)
        pairs, seen[variant] = Pairs.of(list(chain(*outcomes))), list(chain(*games))
        means = "".join(f"{mean:>10.1f}" for mean in np.mean(seen[variant], axis=0))
        print(f"{variant:<12}{pairs.share.rate:>6.0%}{pairs.mean_lead:>+7.1f}{means}", flush=True)
    if len(seen) > 1:
        print("Known from one game:", ", ".join(f"{name} {share:.0%}" for name, share in recognised(seen).items()))


if __name__ == "__main__":
    main()
