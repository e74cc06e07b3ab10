"""The fire that follows a move, by the real rules of targeting, and the replacement that follows that."""

from math import prod

import numpy as np
from attrs import evolve

from hc_tui.rulesets.high_command.ai.board import Flags, Floats, total
from hc_tui.rulesets.high_command.ai.sand_table.pieces import PRESENT, Force, Sketch, Stage, in_command
from hc_tui.rulesets.high_command.rules.headquarters import FALL_BACK
from hc_tui.rulesets.high_command.rules.spotting import VANTAGE
from hc_tui.rulesets.high_command.rules.traits import Knack

TRACE = 0.05
"""A base of which there is less than this is passed over."""


def after_fire(sketch: Sketch) -> Sketch:
    """The enemy's trenches fire, and then the side that has moved."""
    stage, ours, theirs = sketch.stage, sketch.ours, sketch.theirs
    dug_in = stage.fires_twice(theirs.roster, np.arange(len(theirs.at)), theirs.at)
    recovering = ours.shaken
    if dug_in.any():
        ours = _volley(theirs, dug_in, ours, stage)
    theirs = _volley(ours, ~ours.roster.is_dump, theirs, stage)
    return evolve(sketch, ours=evolve(ours, shaken=ours.shaken - recovering), theirs=theirs)


def next_half_turn(sketch: Sketch) -> Sketch:
    return Sketch(sketch.stage, _replaced(sketch.theirs), sketch.ours, sketch.half_turn + 1)


def _volley(army: Force, may_fire: Flags, enemy: Force, stage: Stage) -> Force:
    """Each shot goes to the first of its targets that is still there, so what one has lost passes the shot on."""
    shots = (army.alive * (1 - army.shaken)).tolist()
    left, firer, unspent = enemy.alive.tolist(), -1, 0.0
    for row, target, odds in _lines_of_fire(army, may_fire, enemy, stage):
        if row != firer:
            firer, unspent = row, shots[row]
        aimed = unspent * left[target]
        left[target] -= aimed * odds
        unspent -= aimed
    return _after_losses(enemy, enemy.alive - left, stage) if firer >= 0 else enemy


def _lines_of_fire(army: Force, may_fire: Flags, enemy: Force, stage: Stage) -> list[tuple[int, int, float]]:
    """Firers, targets and odds: short ranges first, and for each firer the closest, or for Artillery the best."""
    board, us, them = stage.board, army.roster, enemy.roster
    apart = board.apart(army.at[:, np.newaxis], enemy.at)
    reach, is_left = np.maximum(us.range, us.spot + VANTAGE)[:, np.newaxis], army.alive[:, np.newaxis] > TRACE
    rows, targets = np.nonzero((apart <= reach * reach) & is_left & (enemy.alive > TRACE))
    apart, here, there = apart[rows, targets], army.at[rows], enemy.at[targets]
    is_clear = board.in_sight(there, here)
    eyes = stage.eyesight(us, rows, here, stage.concealment(them, targets, there))
    spots = is_clear & (apart <= eyes * eyes) & (army.alive[rows] > PRESENT)
    spotted = np.zeros((us.divisions, len(enemy.at)), np.bool_)
    spotted[us.division[rows[spots]], targets[spots]] = True
    is_spotted = spotted[us.division[rows], targets]
    is_spotted |= us.knacks[Knack.SHARES_SPOTTING][rows] & spotted[:, targets].any(axis=0)
    ranges = us.range[rows]
    able = may_fire[rows] & (is_clear | us.fires_over[rows]) & (apart <= ranges * ranges) & is_spotted
    odds = stage.loss_odds(us, rows, them, targets, there)
    prize = odds * (them.worth * them.urgency)[targets]
    order = np.lexsort((-prize, np.where(us.picks[rows], 0, apart), rows, ranges))
    order = order[able[order]]
    return list(zip(rows[order].tolist(), targets[order].tolist(), odds[order].tolist(), strict=True))


def _after_losses(army: Force, hit: Floats, stage: Stage) -> Force:
    roster = army.roster
    lost, upset = hit * ~roster.is_hq, hit * roster.is_hq
    boxed = army.boxed + lost * in_command(army, stage)
    rear = army.at + roster.rearward * FALL_BACK
    at = np.where((upset > 0.5) & roster.room[rear], rear, army.at)
    shaken = army.shaken + (1 - army.shaken) * upset
    return Force(roster, at, army.alive - lost, boxed, shaken, army.upsets + total(upset))


def _replaced(army: Force) -> Force:
    """One base comes back, the dearest first, unless an HQ is recovering. A part rejoins the rest, or else its HQ."""
    roster, back, ready = army.roster, np.zeros(len(army.at)), army.boxed.tolist()
    left = prod((1 - army.shaken[roster.is_hq & ~roster.knacks[Knack.DEPUTY]]).tolist())
    for row in roster.dearest_first:
        if ready[row] and left > 0:
            back[row] = min(ready[row], left)
            left -= ready[row]
    at = np.where(back > army.alive, army.at[roster.hq], army.at)
    return evolve(army, at=at, alive=army.alive + back, boxed=army.boxed - back)
