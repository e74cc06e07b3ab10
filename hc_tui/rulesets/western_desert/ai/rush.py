"""A simple player to measure the others against. It sets up and attacks as the veteran does, and otherwise charges."""

from hc_tui.engine.errors import allowed
from hc_tui.engine.orders import End, Enter, Move, Order
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.western_desert.ai import gunnery
from hc_tui.rulesets.western_desert.rules import action_points, headquarters, movement
from hc_tui.rulesets.western_desert.rules.battle import Battle, Unit
from hc_tui.rulesets.western_desert.rules.headquarters import Activate
from hc_tui.rulesets.western_desert.rules.pushing import Push
from hc_tui.rulesets.western_desert.rules.routes import routes


def rush(view: Battle) -> tuple[Order, ...]:
    """Each unit heads for the nearest enemy in sight, or else for the nearest objective that is not its own."""
    side = view.mover
    wanted = [at for at, holder in zip(view.plan.objectives, view.holders, strict=True) if holder is not side]
    goals = [foe.at for foe in view.on_map(side.enemy)] or wanted or [view.force(side.enemy).zone.centre]

    def way(at: Cell) -> int:
        return min(hexes.distance(at, goal) for goal in goals)

    def charge(unit: Unit) -> tuple[Order, ...]:
        to = min(routes(unit, view), key=lambda to: (to in view.mines, way(to)), default=None)
        if to is None or (unit.on_map and way(to) >= way(unit.at)):
            return ()
        return ((Move if unit.on_map else Enter)(unit.id, to),)

    movers = sorted((u for u in view.on_map(side) if allowed(movement.able, u.id, view)), key=lambda u: way(u.at))
    reserves = [unit for unit in view.in_reserve(side) if allowed(movement.reserve, unit.id, view)]
    paid_for = [unit for unit in movers if unit.id in view.action.group] + (reserves if view.action.entering else [])
    if orders := next(filter(None, map(charge, paid_for)), None):
        return orders
    if attack := next(iter(gunnery.affordable(view).values()), None):
        return gunnery.orders_for(attack, view)
    if not view.points:
        return (Push() if action_points.throws_left(view) else End(),)
    for hq in (unit for unit in view.on_map(side) if allowed(headquarters.group_of, unit.id, view)):
        if sum(bool(charge(unit)) for unit in headquarters.group_of(hq.id, view)) > 1:
            return (Activate(hq.id),)
    return next(filter(None, map(charge, (*reserves, *movers))), (End(),))
