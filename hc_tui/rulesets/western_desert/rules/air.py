"""Air support: its prerequisites, and its three passes."""

from attrs import evolve, frozen

from hc_tui.engine.decisions import Preview
from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal, allowed
from hc_tui.engine.events import Event
from hc_tui.engine.order_rule import OrderRule
from hc_tui.engine.orders import Order
from hc_tui.engine.slots import cell_slot
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.western_desert.rules import action_points, knowledge, pushing, throws
from hc_tui.rulesets.western_desert.rules.battle import Battle, Known, Phase, Ruling, Shaken
from hc_tui.rulesets.western_desert.rules.clock import Light
from hc_tui.rulesets.western_desert.rules.events import Bombed, Fate, Flown
from hc_tui.rulesets.western_desert.rules.pages import Rule
from hc_tui.rulesets.western_desert.rules.sight import Sight

COST = 2
QUANTITIES = (2, 1, 1)
"""Of each pass."""
FIRST_HOUR = 2
"""Bounds."""
_BACK = 4
"""The number of the side that faces the way the aircraft came."""


@frozen
class Strike(Order):
    at: Cell


def check_available(view: Battle) -> None:
    side = view.mover
    if not view.air[side]:
        raise Refusal(
            "You have no air support left." if view.force(side).air else "You have no air support.", Rule.AIR_SUPPORT
        )
    if view.light in (Light.NIGHT, Light.DAWN):
        raise Refusal(f"Aircraft do not fly at {view.light}.", Rule.AIR_SUPPORT)
    if side is not view.plan.attacker and view.bound <= FIRST_HOUR:
        raise Refusal("The defender has no air support in the first hour.", Rule.AIR_SUPPORT)
    if view.points + len(action_points.throws_left(view)) < COST:
        raise Refusal(f"Air support takes {COST} action points, and you cannot have them.", Rule.AIR_SUPPORT)


def targets(view: Battle) -> set[Cell]:
    return Sight(view).field(unit.at for unit in view.on_map(view.mover) if unit.kind.recon)


def check_strike(order: Strike, view: Battle) -> None:
    check_available(view)
    if order.at not in targets(view):
        raise Refusal("An armoured car, or motorcycle or carrier infantry, must see the hex.", Rule.AIR_SUPPORT)


def strike_odds(order: Strike, view: Battle) -> Preview:
    if not (unit := view.occupants.get(order.at)) or unit.known is not Known.IDENTIFIED:
        return Preview()
    return throws.odds(throws.air_throw(QUANTITIES[0], unit, view), not unit.dug_in, deferred=True)


def strike(battle: Battle, order: Strike, dice: Dice) -> Ruling:
    """Any point that is not in hand is rolled for first. Every pass is rolled before any result is applied."""
    has_points, (battle, pushed) = pushing.roll_for(COST, battle, dice)
    if not has_points:
        return battle, pushed
    side, heading = battle.mover, battle.force(battle.mover).base.direction
    battle = evolve(action_points.spent(battle, COST), air=battle.air | {side: battle.air[side] - 1})
    passes, after = [order.at], battle
    blows: list[Event] = []
    for attack_quantity in QUANTITIES:
        at = passes[-1]
        if unit := battle.occupants.get(at):
            roll, fate = throws.rolled(throws.air_throw(attack_quantity, unit, battle), unit, side, dice)
            after = throws.suffered(unit, fate, Shaken(unit.id, (hexes.neighbour(at, heading),)), after)
            target = knowledge.who(throws.wrecked(unit) if fate is Fate.DESTROYED else unit, battle)
            blows.append(Bombed(target, roll, fate))
        if len(passes) == len(QUANTITIES):
            break
        onward = heading.turned(dice.roll() - _BACK)
        if (to := hexes.neighbour(at, onward)) == order.at or to not in battle.ground.terrain:
            break
        passes.append(to)
        heading = onward.turned(3)
    return after, (*pushed, Flown(side, tuple(passes)), *blows)


STRIKE = OrderRule(
    Strike,
    word="strike",
    phases=[Phase.ACTION],
    slots=[cell_slot("place", lambda view: sorted(targets(view)), aimed=True, exact=True)],
    when=lambda view: allowed(check_available, view),
    check=check_strike,
    apply=strike,
    preview=strike_odds,
)
