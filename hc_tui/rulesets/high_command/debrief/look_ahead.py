"""A real position played ahead on the marshal's sand table, where there are no dice."""

from collections.abc import Mapping
from math import fsum

import numpy as np
from attrs import evolve, frozen

from hc_tui.rulesets.high_command.ai.daylight import goes_on
from hc_tui.rulesets.high_command.ai.doctrine import MARSHAL
from hc_tui.rulesets.high_command.ai.sand_table import exchange, judgement
from hc_tui.rulesets.high_command.ai.sand_table.pieces import Force, Sketch
from hc_tui.rulesets.high_command.ai.sand_table.play_ahead import guessed
from hc_tui.rulesets.high_command.ai.sand_table.search import Search
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.notes import Posture

Risks = Mapping[str, float]
"""By base, the chance that mines or aircraft take it before the guns open fire."""

_DOCTRINE = evolve(MARSHAL, ambition=0)
"""With no ambition, a position's value is a plain margin."""
_HALF_TURNS = 4
_REPLIES = (Posture.USUAL, Posture.ASSAULT)


@frozen
class Sight:
    gain: float
    """What the Axis stands to add to the marshal's margin."""
    hits: Mapping[str, float]
    """By base, the chance that it is hit and fails its save, up to the end of the enemy's reply."""
    losses: Mapping[str, float]
    """By base, how much of it has gone by the end."""


def judged(battle: Battle) -> float:
    """The marshal's margin for the Axis, as the bases stand."""
    return battle.mover.sign * judgement.value(Sketch.of(battle, _DOCTRINE), losses=0)


def look_ahead(battle: Battle, has_moved: bool, risks: Risks) -> Sight:
    """The mean of the lines in which the enemy answers as usual, and with an assault."""
    search = Search(battle, _DOCTRINE)
    start = search.sketch
    now = judgement.value(start, losses=0)
    moved = start if has_moved else guessed(start, search.briefs(start.ours.roster))
    moved = evolve(moved, ours=_thinned(moved.ours, risks), theirs=_thinned(moved.theirs, risks))
    lines = [_line(moved, reply, search) for reply in _REPLIES]
    gain = fsum(_value(line) for line in lines) / len(lines) - now
    return Sight(
        battle.mover.sign * gain,
        hits=_mean([_tolls(start, line[:2][-1], hqs=True) for line in lines]),
        losses=_mean([_tolls(start, line[-1], hqs=False) for line in lines]),
    )


def _line(sketch: Sketch, reply: Posture, search: Search) -> list[Sketch]:
    """The position after each half-turn's fire, as the side that moved first sees it."""
    ours, theirs, battle = sketch.ours.roster, sketch.theirs.roster, sketch.stage.battle
    line = [sketch := exchange.after_fire(sketch)]
    while len(line) < _HALF_TURNS and sketch.theirs.has_troops and goes_on(sketch.half_turn, battle):
        is_theirs = len(line) % 2
        briefs = search.briefs(theirs if is_theirs else ours, reply if len(line) == 1 else Posture.USUAL)
        sketch = exchange.after_fire(guessed(exchange.next_half_turn(sketch), briefs))
        line.append(sketch.turned() if is_theirs else sketch)
    return line


def _value(line: list[Sketch]) -> float:
    """Dusk may cut it short. Whoever fired last looks the better for it, so the last two positions count half each."""
    chance, expected = 1.0, 0.0
    for number, sketch in enumerate(line):
        left = _HALF_TURNS - 1 - number
        goes = goes_on(sketch.half_turn, sketch.stage.battle) if number < len(line) - 1 or not left else 0
        if goes < 1:
            expected += chance * (1 - goes) * judgement.value(sketch, losses=0, is_over=True)
        chance *= goes
        if left < 2:
            chance /= left + 1
            expected += chance * judgement.value(sketch, losses=0)
    return expected


def _thinned(army: Force, risks: Risks) -> Force:
    lost = army.alive * np.array([risks.get(base.id, 0) for base in army.roster.bases]) * ~army.roster.is_hq
    return evolve(army, alive=army.alive - lost, boxed=army.boxed + lost * ~army.roster.is_dump)


def _tolls(before: Sketch, after: Sketch, hqs: bool) -> dict[str, float]:
    tolls: dict[str, float] = {}
    for was, now in ((before.ours, after.ours), (before.theirs, after.theirs)):
        lost = np.maximum(was.alive - now.alive, np.maximum(now.shaken - was.shaken, 0) if hqs else 0)
        tolls |= zip((base.id for base in was.roster.bases), lost.tolist(), strict=True)
    return tolls


def _mean(tolls: list[dict[str, float]]) -> dict[str, float]:
    return {base: fsum(each[base] for each in tolls) / len(tolls) for base in tolls[0]}
