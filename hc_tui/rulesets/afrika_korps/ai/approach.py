"""The computer's orders on the operations map."""

from hc_tui.engine.orders import End, Move, Order
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.rules.items import points_of
from hc_tui.rulesets.afrika_korps.rules.kinds import MODEL
from hc_tui.rulesets.afrika_korps.rules.operations import marching
from hc_tui.rulesets.afrika_korps.rules.orders import Withdraw
from hc_tui.rulesets.afrika_korps.rules.state.operation import CENTRE, CLEAR_OF_ENEMY, Force, Operation, Troops

_HOPELESS = 3
"""It withdraws from an enemy so many times as strong."""


def next_orders(view: Operation) -> tuple[Order, ...]:
    """The defender stays in his trenches. The attacker keeps together, and goes for what is in the way."""
    side = view.mover
    if view.deploying:
        return (End(),)
    own, foes = view.army(side), view.army(side.enemy)
    strength = sum(force.worth for force in own)
    brought = sum(points_of(f.mustered, view.scenario.stands) for f in view.forces.values() if f.side is side)
    if _HOPELESS * strength * MODEL < brought or (
        side is view.attacker and _HOPELESS * strength < sum(foe.worth for foe in foes)
    ):
        return (Withdraw(),)
    near = [foe.at for foe in foes if hexes.distance(foe.at, CENTRE) <= CLEAR_OF_ENEMY]
    goal = min(near, key=lambda at: hexes.distance(at, view.approach), default=CENTRE)
    rear = max(hexes.distance(force.at, goal) for force in own)
    orders: list[Order] = []
    for force in own:
        is_ahead = side is view.attacker and rear > 4 and force.troops is not Troops.FOOT
        to = _waiting_place(force, goal, view) if is_ahead else goal
        if side is not view.attacker and (force.entrenched or hexes.distance(force.at, CENTRE) <= 1):
            to = force.at
        if view.is_passable(to) and to != (force.goal or force.at):
            orders.append(Move(force.id, to))
    return (*orders, End())


def _waiting_place(force: Force, goal: Cell, view: Operation) -> Cell:
    """Short of the enemy, while foot that can get there comes up."""
    far = marching.miles_to(goal, view.rows)
    if (
        not any(each.troops is Troops.FOOT and far.get(each.at, 0) > 4 for each in view.army(force.side))
        or view.hour % 24 > 13
    ):
        return goal
    return min(
        (at for at, miles in far.items() if miles == 6), key=lambda at: hexes.distance(at, force.at), default=goal
    )
