"""Looking ahead: each of the likeliest uses of a point is played out, with the points that may follow it.

The budget is a number of choices and of points, never a time.
"""

from collections.abc import Sequence

from attrs import evolve

from hc_tui.engine.dice import OutOfDice, ScriptedDice
from hc_tui.rulesets.western_desert import action_points, combat, throws, umpire
from hc_tui.rulesets.western_desert.battle import Action, Battle, Known, Unit
from hc_tui.rulesets.western_desert.orders import Order, Resolve
from hc_tui.rulesets.western_desert.staff import conduct, gunnery
from hc_tui.rulesets.western_desert.staff.appraisal import Appraisal
from hc_tui.rulesets.western_desert.staff.choices import Choice, choices
from hc_tui.rulesets.western_desert.staff.doctrine import CERTAIN, kills
from hc_tui.rulesets.western_desert.staff.notes import Notes, Sighting

_CANDIDATES = 5
_MEMORY = 3
"""Bounds for which an enemy that can move is taken to be where it was seen."""


def noted(view: Battle, notes: Notes) -> Notes:
    foes = (foe for foe in view.on_map(view.decider.enemy) if foe.known is Known.IDENTIFIED)
    return evolve(
        notes, sightings=notes.sightings | {foe.id: Sighting(foe.kind.id, foe.at, view.bound) for foe in foes}
    )


def remembered(view: Battle, notes: Notes) -> list[Unit]:
    recalled = []
    for name, sighting in notes.sightings.items():
        kind = view.scenario.units[sighting.kind]
        is_recent = kind.digs_in or view.bound - sighting.bound <= _MEMORY
        if is_recent and name not in view.units and sighting.at not in view.occupants:
            recalled.append(Unit(id=name, side=view.decider.enemy, kind=kind, at=sighting.at))
    return recalled


def choose(ranked: list[Choice], appraisal: Appraisal) -> Choice:
    """Out of contact there is nothing to look ahead at."""
    if not appraisal.foes:
        return ranked[0]
    return max(ranked[:_CANDIDATES], key=lambda choice: _outlook(choice, appraisal))


def _outlook(first: Choice, appraisal: Appraisal) -> int:
    """What the phase would bring: the kills to be expected, and where it leaves each unit."""
    view, choice = appraisal.view, first
    total, standing, odds = 0, _standing(appraisal), CERTAIN
    while True:
        view, killed = _supposed(view, choice.orders)
        appraisal = appraisal.of(view)
        while orders := conduct.unfinished(appraisal):
            view, _ = _supposed(view, orders)
            appraisal = appraisal.of(view)
        was, standing = standing, _standing(appraisal)
        total += odds * (killed + standing - was if killed is not None else choice.gain)
        if killed is None:
            return total
        if not view.points:
            if not (throw := next(iter(action_points.throws_left(view)), None)):
                return total
            odds = int(odds * throw.chance)
            appraisal = appraisal.of(view := evolve(view, points=1, rolled=view.rolled + 1))
        if not (following := choices(appraisal)) or (choice := following[0]).gain <= 0:
            return total


def _standing(appraisal: Appraisal) -> int:
    view = appraisal.view
    return sum(appraisal.rating(unit) for unit in view.on_map(view.mover))


def _supposed(view: Battle, orders: Sequence[Order]) -> tuple[Battle, int | None]:
    """The view after these orders, and the worth of what they may kill; None if dice that it cannot guess at decide."""
    killed = 0
    for order in orders:
        if isinstance(order, Resolve):
            firers, target = combat.built(view)
            chance = kills(throws.attack_throw(firers, target, view).needs)
            killed = gunnery.score(tuple(firers), target, view)
            view = action_points.spent(view).with_units(*(evolve(unit, fired=True) for unit in firers))
            view = view.with_units(throws.wrecked(target)) if 2 * chance > CERTAIN else view
            continue
        try:
            view = umpire.rule_on(view, order, view, ScriptedDice())[0]
        except OutOfDice:
            return evolve(view, action=Action()), None
    return view, killed
