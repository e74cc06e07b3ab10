"""The Movement phase: overruns first, and then each unit's move, with what it loads or puts down."""

from collections.abc import Iterator

from attrs import evolve

from hc_tui.engine.errors import allowed
from hc_tui.engine.orders import Enter, Exit, Move, Order, Resolve
from hc_tui.geometry import hexes
from hc_tui.rulesets.desert_leader.ai import columns
from hc_tui.rulesets.desert_leader.ai.doctrine import POINT, Doctrine, gain, turns_left
from hc_tui.rulesets.desert_leader.ai.missions import Aim, is_attacker, mission
from hc_tui.rulesets.desert_leader.ai.position_score import PositionScore
from hc_tui.rulesets.desert_leader.ai.travel import FAR
from hc_tui.rulesets.desert_leader.rules import movement, overrun, routes
from hc_tui.rulesets.desert_leader.rules.battle import Attack, Battle, Status, Unit, Way
from hc_tui.rulesets.desert_leader.rules.movement import Load, Sweep, Unload
from hc_tui.rulesets.desert_leader.rules.overrun import Overrun
from hc_tui.rulesets.desert_leader.rules.routes import Route
from hc_tui.rulesets.desert_leader.rules.transport import Portee
from hc_tui.rulesets.desert_leader.rules.umpire import UMPIRE
from hc_tui.rulesets.desert_leader.rules.units import Role

_DROP = 2
"""Hexes from the enemy at which infantry gets down."""
_WORTH_A_LIFT = 7
_MOST_CHARGERS = 5


def overrun_prospect(unit: Unit, view: Battle, doctrine: Doctrine) -> int:
    """Roughly what it could do by overrunning, with one more like it."""
    if not (unit.kind.is_armoured or unit.kind.role is Role.MOTORCYCLE):
        return 0
    near = (
        stack
        for at, stack in view.stacks.items()
        if stack[0].side is not unit.side and hexes.distance(unit.at, at) <= unit.kind.move // 2
    )
    candidates = (
        Attack(Way.OVERRUN, (unit.id,) * 2, tuple(foe.id for foe in stack))
        for stack in near
        if allowed(overrun.check_overrun, unit, stack[0], view)
    )
    return max((gain(attack, view, doctrine) // 3 for attack in candidates), default=0)


def next_overrun(view: Battle, doctrine: Doctrine) -> Overrun | Resolve | None:
    """The first of the party that gains most for each of its units."""
    chargers = [
        unit for unit in view.armies[view.mover] if not unit.used and allowed(overrun.overrunner, unit.id, view)
    ]
    stacks = [stack for stack in view.stacks.values() if stack[0].side is not view.mover]
    best: tuple[int, Overrun | Resolve | None] = (0, Resolve() if view.overrun else None)
    scorers: dict[str, PositionScore] = {}
    for stack in stacks if doctrine.overruns else ():
        target, offers = stack[0], []
        for unit in (unit for unit in chargers if hexes.distance(unit.at, target.at) <= unit.kind.move // 2):
            if (
                allowed(overrun.check_overrun, unit, target, view)
                and (way := overrun.approach(unit, target.at, view))
                and not way.mines
            ):
                here = scorers.get(unit.id) or scorers.setdefault(unit.id, PositionScore(unit, view, doctrine))
                offers.append((_cost_of_charging(way, here, doctrine), unit))
        offers.sort(key=lambda offer: -offer[1].kind.attack * 100 // (20 + offer[0]))
        begun = view.overrun or Attack(Way.OVERRUN, (), tuple(foe.id for foe in stack))
        for size in range(1, min(len(offers), _MOST_CHARGERS) + 1):
            attack = evolve(begun, firers=(*begun.firers, *(unit.id for _, unit in offers[:size])))
            net = (
                gain(attack, view, doctrine)
                - (gain(begun, view, doctrine) if begun.firers else 0)
                - sum(cost for cost, _ in offers[:size])
            )
            best = max(best, (net // size, Overrun(offers[0][1].id, target.id)), key=lambda each: each[0])
    return best[1]


def in_order(view: Battle, doctrine: Doctrine) -> tuple[str, ...]:
    """Those furthest along first, so that roads clear; then arrivals, the best armoured first."""

    def ahead(unit: Unit) -> int:
        return -FAR if unit.kind.role is Role.FLAIL else mission(unit, view, doctrine).travel.get(unit.at, FAR)

    present = sorted(columns.leaders(view), key=ahead)
    return tuple(
        unit.id for unit in (*present, *sorted(movement.must_enter(view), key=lambda unit: -unit.chassis.defence))
    )


def next_order(unit: Unit, view: Battle, doctrine: Doctrine) -> Order | None:
    """None once it has done."""
    if unit.status not in (Status.ON_MAP, Status.WAITING) or not allowed(movement.mover, unit.id, view, unit.status):
        return None
    if not unit.on_map and allowed(UMPIRE.check, Portee(unit.id), view):
        return Portee(unit.id)
    scorer = PositionScore(unit, view, doctrine)
    if unit.on_map and (
        errand := next((each for each in _errands(unit, scorer, view) if allowed(UMPIRE.check, each, view)), None)
    ):
        return errand
    if unit.used and not (unit.handled and view.march and len({leg.at for leg in view.march.trail}) == 1):
        return None
    ways = routes.routes(unit, view).values()
    score, way = max(
        ((scorer.going(way), way) for way in ways), key=lambda each: (each[0], -each[1].spent), default=(0, None)
    )
    if not way or (unit.on_map and score <= scorer.staying()):
        return None
    return Move(unit.id, way.at) if unit.on_map else Enter(unit.id, way.at)


def _errands(unit: Unit, scorer: PositionScore, view: Battle) -> Iterator[Order]:
    aim = scorer.mission.aim
    if unit.kind.role is Role.FLAIL:
        yield Sweep(unit.id)
    if aim is Aim.EXIT and scorer.mission.travel.get(unit.at, FAR) < routes.left(unit):
        yield Exit(unit.id)
    if unit.load and not unit.portee and _should_get_down(view.units[unit.load], unit, scorer, view):
        yield Unload(unit.id)
    if not unit.load and aim is not Aim.STAND:
        waiting = (
            other for other in view.stacks[unit.at] if other.walks and not _should_get_down(other, unit, scorer, view)
        )
        far = scorer.mission.travel.get(unit.at, 0) > _WORTH_A_LIFT
        yield from (
            Load(unit.id, other.id) for other in waiting if aim is Aim.EXIT or (far and is_attacker(unit.side, view))
        )


def _should_get_down(passenger: Unit, carrier: Unit, scorer: PositionScore, view: Battle) -> bool:
    aim, kind = scorer.mission.aim, passenger.kind
    if (
        kind.role is Role.ENGINEER
        and turns_left(carrier.side, view) > 3
        and any(map(view.mines_at, hexes.neighbours(carrier.at)))
    ):
        return True
    if aim is Aim.EXIT or (aim is Aim.GROUND and scorer.danger(carrier.at) < POINT):
        return False
    nearest = min((hexes.distance(carrier.at, foe.at) for foe in scorer.threats.foes), default=FAR)
    return aim is Aim.STAND or nearest <= (
        kind.range if kind.is_indirect else kind.range + _DROP + carrier.kind.move // 4
    )


def _cost_of_charging(way: Route, scorer: PositionScore, doctrine: Doctrine) -> int:
    """What it gives up by ending there, roughly. Some of the danger goes with the victims."""
    onward = 0 if scorer.mission.aim is Aim.STAND else doctrine.pull
    return max(5, scorer.staying() + onward - scorer.score(way.at) - scorer.danger(way.at) // 3)
