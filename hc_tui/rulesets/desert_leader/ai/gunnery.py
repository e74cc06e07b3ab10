"""Choosing direct fire, assaults, air attacks and plots."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from attrs import evolve

from hc_tui.engine.errors import allowed
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.desert_leader.ai import manoeuvre, volleys
from hc_tui.rulesets.desert_leader.ai.doctrine import CERTAIN, POINT, Doctrine, gain, harm, turns_left
from hc_tui.rulesets.desert_leader.ai.missions import Aim, mission
from hc_tui.rulesets.desert_leader.ai.threat_map import threat_map
from hc_tui.rulesets.desert_leader.rules import air, charts, fire, indirect, odds, sight, subjects
from hc_tui.rulesets.desert_leader.rules.battle import Attack, Battle, Phase, Unit, Way
from hc_tui.rulesets.desert_leader.rules.fire import Include, Stance
from hc_tui.rulesets.desert_leader.rules.indirect import PlotFire
from hc_tui.rulesets.desert_leader.rules.odds import assess
from hc_tui.rulesets.desert_leader.rules.units import Role

_SHOT_KEPT = 6
"""What it is worth to a unit not to fire."""
_AIRCRAFT_KEPT = 45
_STAYS = {True: 90, False: 25}
"""The percentage chance that a target is still there next turn, by whether it is slow."""

Offer = tuple[Unit, int, bool]
"""A firer, its strength, and whether its line gives the target shelter."""


def next_fire(view: Battle, doctrine: Doctrine) -> Attack | None:
    """Firers go to the target that gains most for each, until none gains. The best of those attacks is first."""
    field = threat_map(view, view.mover, doctrine)
    fresh = {
        foe.id
        for foe in view.armies[view.mover.enemy]
        if Way.DIRECT not in foe.suffered and not sight.is_concealed(foe, view)
    }
    offers: dict[str, list[Offer]] = defaultdict(list)
    costs: dict[str, int] = {}
    for unit in (
        unit for unit in view.armies[view.mover] if unit.kind.attack and allowed(subjects.check_ready, unit, view)
    ):
        for foe, apart, _, low in field.lines(unit.at):
            if foe.id in fresh and (strength := odds.strength(unit, Way.DIRECT, apart, foe.kind.is_armoured)):
                offers[foe.id].append((unit, strength, low))
                costs[unit.id] = costs.get(unit.id) or _cost_of_firing(unit, view, doctrine)
    for each in offers.values():
        each.sort(key=lambda offer: (offer[2], -offer[1] * 100 // (20 + costs[offer[0].id])))
    laid: dict[str, list[Offer]] = defaultdict(list)
    taken: set[str] = set()

    def value(name: str, party: Sequence[Offer]) -> int:
        foe, shielded = view.units[name], any(low for _, _, low in party)
        column = charts.column(sum(strength for _, strength, _ in party), odds.defence([foe], view, shielded))
        drm = sum(change for _, change in odds.modifiers(foe, view, shielded))
        return field.worths[name] * harm(column, drm, foe.dispersed, doctrine.dispersal) // CERTAIN - sum(
            costs[u.id] for u, _, _ in party
        )

    def additions(name: str) -> Iterator[tuple[int, str, list[Offer]]]:
        free, now = [offer for offer in offers[name] if offer[0].id not in taken], value(name, laid[name])
        for size in range(1, min(len(free), doctrine.largest - len(laid[name]), 8) + 1):
            yield (value(name, laid[name] + free[:size]) - now) // size, name, free[:size]

    while (
        step := max((each for name in offers for each in additions(name)), key=lambda each: each[0], default=None)
    ) and step[0] > 0:
        laid[step[1]] += step[2]
        taken.update(unit.id for unit, _, _ in step[2])
    if not taken:
        return None
    name = max((name for name in laid if laid[name]), key=lambda name: value(name, laid[name]))
    return _widened(Attack(Way.DIRECT, tuple(unit.id for unit, _, _ in laid[name]), (name,)), view, doctrine)


def next_assault(view: Battle, doctrine: Doctrine) -> Attack | None:
    own = {at for unit in view.armies[view.mover] if unit.kind.is_foot for at in hexes.neighbours(unit.at)}
    candidates = (
        volleys.best(stack[0], view)
        for at, stack in view.stacks.items()
        if at in own and stack[0].side is not view.mover
    )
    return max(filter(None, candidates), key=lambda attack: gain(attack, view, doctrine), default=None)


def next_raid(view: Battle, doctrine: Doctrine) -> Attack | None:
    """Bombs are kept for a good target until the last turns."""

    def merit(attack: Attack) -> int:
        there = evolve(view, attack=attack)
        destroys, damages = charts.flak(
            sum(air.gunners(there)[name] for shot in air.standing_flak(there) for name in shot.firers)
        )
        can_wait = turns_left(view.mover, view) > 1
        kept = _AIRCRAFT_KEPT * len(attack.bombers) + _SHOT_KEPT * len(attack.firers) if can_wait else 0
        hoped = gain(attack, view, doctrine) * (6 - damages) // 6 * (1 if air.endangered(there) else 3) // 3
        return hoped - kept - POINT * view.points(view.mover.enemy).kill * destroys // 6

    candidates = filter(None, (volleys.best(foe, view) for foe in view.armies[view.mover.enemy]))
    best = max(
        ((merit(each := _widened(attack, view, doctrine)), each) for attack in candidates),
        key=lambda pair: pair[0],
        default=None,
    )
    return best[1] if best and best[0] > 0 else None


def plots(view: Battle, doctrine: Doctrine) -> Iterator[PlotFire]:
    """Guns go a few at a time to the hex that gains most for each. One with a good shot in sight keeps that."""
    if indirect.lands(view) > view.turns:
        return
    field = threat_map(view, view.mover, doctrine)
    guns = [gun for gun in volleys.free_guns(view) if not (gun.on_map and _has_better_to_do(gun, view, doctrine))]
    laid: dict[Cell, list[Unit]] = {
        at: indirect.gunners(at, indirect.lands(view), view) for at in indirect.spotted_hexes(view)
    }
    doomed = {plot.at for plot in view.plots if plot.lands == view.turn and view.phase is Phase.PLOT}

    def value(at: Cell, firers: Sequence[Unit]) -> int:
        total = 0
        for foe in view.stacks[at] if firers else ():
            weighed = assess(Way.INDIRECT, firers, [evolve(foe, dispersed=False)], view)
            stays = 100 if view.phase is Phase.SURPRISE else _STAYS[foe.walks or foe.dispersed]
            total += field.worths[foe.id] * harm(weighed.column, weighed.drm(foe), False, doctrine.dispersal) * stays
        return total // (100 * CERTAIN) // (3 if at in doomed else 1)

    while guns:
        near = {at: [gun for gun in guns if indirect.reaches(gun, at)] for at in laid}
        steps = (
            ((value(at, laid[at] + able[:size]) - value(at, laid[at])) // size, at, able[:size])
            for at, able in near.items()
            for size in range(1, min(len(able), doctrine.largest - len(laid[at]), 3) + 1)
        )
        merit, at, party = max(steps, key=lambda step: step[0], default=(0, Cell(0, 0), []))
        if merit <= 0:
            return
        laid[at] += party
        guns = [gun for gun in guns if gun not in party]
        yield from (PlotFire(gun.id, at) for gun in party)


def stances(view: Battle, doctrine: Doctrine) -> Iterator[Stance]:
    """A Grant lies low when it has no shot of its own, and that would shelter it."""
    field = threat_map(view, view.mover, doctrine)
    for unit in (unit for unit in view.armies[view.mover] if unit.kind.role is Role.SPONSON):
        low, high = (evolve(unit, hull_down=each) for each in (True, False))
        has_shot = unit.is_ready and any(line.distance <= unit.kind.range for line in field.lines(unit.at))
        wanted = not has_shot and field.risk(low, unit.at) < field.risk(high, unit.at)
        if wanted != unit.hull_down and allowed(fire.check_stance, Stance(unit.id), view):
            yield Stance(unit.id)


def _has_better_to_do(gun: Unit, view: Battle, doctrine: Doctrine) -> bool:
    return not view.has_plotted(gun) and threat_map(view, gun.side, doctrine).shot(gun, gun.at) > POINT // 3


def _cost_of_firing(unit: Unit, view: Battle, doctrine: Doctrine) -> int:
    """The move that it gives up."""
    if unit.kind.role is Role.RIFLE or not unit.chassis.move:
        return _SHOT_KEPT
    aim, _, _, prize, slack = mission(unit, view, doctrine)
    lost = {
        Aim.EXIT: prize * 3 // 4 if slack < 1 else doctrine.pull + prize // 16,
        Aim.GROUND: doctrine.pull,
        Aim.BREACH: doctrine.pull,
    }
    charge = manoeuvre.overrun_prospect(unit, view, doctrine) if doctrine.overruns else 0
    return _SHOT_KEPT + max(lost.get(aim, 0) * doctrine.haste // 100, charge)


def _widened(attack: Attack, view: Battle, doctrine: Doctrine) -> Attack:
    """With as many more of the hex as there is strength to spare for."""
    for other in view.stacks[view.units[attack.targets[0]].at]:
        there = evolve(view, attack=attack)
        if other.id not in attack.targets and allowed(fire.included, Include(other.id), there):
            attack = max(attack, fire.included(Include(other.id), there), key=lambda each: gain(each, view, doctrine))
    return attack
