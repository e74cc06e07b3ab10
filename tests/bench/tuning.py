"""Fit High Command's tactical weights by self-play, with simultaneous perturbation (SPSA).

Each trial nudges every weight up or down at random, and compares that doctrine with its opposite in two games. The
weights then move toward the winner. The games are played on the sand table, which is much quicker than the rules and
has little luck, so check what comes out with `python -m tests.bench.strength`.
"""

import argparse
from functools import cache, partial
from math import exp
from random import Random

import numpy as np
from attrs import evolve

from hc_tui.match.play import Play
from hc_tui.rulesets.high_command.ai import fighting
from hc_tui.rulesets.high_command.ai.doctrine import VETERAN
from hc_tui.rulesets.high_command.ai.sand_table import exchange, judgement
from hc_tui.rulesets.high_command.ai.sand_table.briefs import Briefs
from hc_tui.rulesets.high_command.ai.sand_table.pieces import Sketch
from hc_tui.rulesets.high_command.ai.sand_table.play_ahead import guessed
from hc_tui.rulesets.high_command.rules.battle import SETTING_UP
from tests.games import shipped_scenario

WEIGHTS = (
    *("dearness", "might", "hq_hit", "menace", "nearness", "greed", "reluctance"),
    *("follow_through", "spotting", "trench", "keenness", "alarm", "fighting_caution"),
    *("screening", "raiding", "guarding", "trench_detour"),
)
"""How hard it presses is not among them, since two sides that never met would teach nothing. Nor is keeping
a division together, which costs little in one battle and which a player expects of his staff."""
RIVALS = (
    None,
    evolve(VETERAN, advance=0.6, keenness=0, fighting_caution=0.6),
    evolve(VETERAN, advance=0.6, keenness=0, raiding=40, alarm=0),
    evolve(VETERAN, advance=0.05, trench=1),
)
"""Besides each other, they meet one that charges, one that raids and one that sits."""
NUDGE, RATE = 0.35, 0.0012
"""Both are in natural logarithms of a weight: the size of a nudge, and of a step for each point of mean lead."""
OPENINGS, HALF_TURNS = 70, 20


@cache
def opening(seed):
    play = Play.opening(shipped_scenario("card-battle"), {"deck": str(seed % 7 + 1)}, seed)
    while play.position.state.battle.phase in SETTING_UP:
        play.advise("veteran")
    return play.position.state.battle


def settled(army, draw):
    """Whole bases in place of parts. The total is as near as can be to what was expected, which leaves little luck."""

    def whole(chances):
        return np.diff(np.floor(np.cumsum([draw.random(), *chances])))

    lost = whole(1 - army.alive)
    boxed = lost * (army.boxed > (1 - army.alive) / 2)
    return evolve(army, alive=1 - lost, boxed=boxed, shaken=whole(army.shaken))


def lead(battle, first, second, seed):
    """Of the side that moves first. Each sees the one position through a sketch drawn by its own doctrine."""
    own = [Sketch.of(battle, first), Sketch.of(evolve(battle, mover=battle.mover.enemy), second)]
    sketch, draw = own[0], Random(seed)
    for played in range(HALF_TURNS):
        drawn, doctrine = own[played % 2], (first, second)[played % 2]
        ours, theirs = evolve(sketch.ours, roster=drawn.ours.roster), evolve(sketch.theirs, roster=drawn.theirs.roster)
        task = fighting.hunt(doctrine)
        briefs = Briefs([task] * len(ours.at), ours.roster, VETERAN.pace)
        sketch = guessed(Sketch(drawn.stage, ours, theirs, sketch.half_turn), briefs)
        sketch = exchange.after_fire(sketch)
        sketch = evolve(sketch, ours=settled(sketch.ours, draw), theirs=settled(sketch.theirs, draw))
        sketch = exchange.next_half_turn(sketch)
        if not sketch.ours.has_troops:
            break
    sign = 1 if sketch.ours.roster.side is battle.mover else -1
    return sign * judgement.margin(sketch, is_over=True)


def nudged(weights, signs, way):
    return evolve(VETERAN, **{name: weights[name] * exp(way * NUDGE * signs[name]) for name in WEIGHTS})


def trial(weights, seed):
    draw = Random(seed)
    signs, battle = {name: draw.choice((-1, 1)) for name in WEIGHTS}, opening(draw.randrange(OPENINGS))
    up, down = nudged(weights, signs, 1), nudged(weights, signs, -1)
    game = partial(lead, battle, seed=seed)
    if not (rival := draw.choice(RIVALS)):
        return signs, (game(up, down) - game(down, up)) / 2
    if draw.choice((True, False)):
        return signs, game(up, rival) - game(down, rival)
    return signs, game(rival, down) - game(rival, up)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.tuning", description=__doc__)
    parser.add_argument("--trials", type=int, default=2000)
    weights = {name: getattr(VETERAN, name) for name in WEIGHTS}
    for seed in range(1, parser.parse_args().trials + 1):
        signs, won = trial(weights, seed)
        weights = {name: weight * exp(RATE * won * signs[name]) for name, weight in weights.items()}
        if seed % 100 == 0:
            print(seed, ", ".join(f"{name}={weight:.3g}" for name, weight in weights.items()), flush=True)


if __name__ == "__main__":
    main()
