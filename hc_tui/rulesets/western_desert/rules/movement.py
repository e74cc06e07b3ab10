"""Moves, and what else a unit may do with its move: turning, digging in and clearing mines."""

from itertools import pairwise

from attrs import evolve

from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.events import Event
from hc_tui.engine.measures import counted
from hc_tui.engine.orders import Clear, Dig, Enter, Move
from hc_tui.engine.throws import Throw
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.geometry.hexes import Direction
from hc_tui.rulesets.western_desert.rules import action_points, knowledge, subjects, throws
from hc_tui.rulesets.western_desert.rules.battle import Action, Battle, Known, Ruling, Trace, Unit
from hc_tui.rulesets.western_desert.rules.events import Arranged, DugIn, Faced, Fate, Mined, Moved, Sighted, Swept, Who
from hc_tui.rulesets.western_desert.rules.orders import Face
from hc_tui.rulesets.western_desert.rules.pages import Rule
from hc_tui.rulesets.western_desert.rules.routes import Route, contact_hexes, rate, routes
from hc_tui.rulesets.western_desert.rules.units import Arm

CLEARING = Throw.needing(3, because=Rule.MINEFIELDS)
RESERVES_A_POINT = 3
RAISES_DUST = 2
"""Hexes off the road."""


def able(unit_id: str, view: Battle) -> Unit:
    """A unit that can move now, on a point of its own or with its group."""
    unit = subjects.mover(unit_id, view)
    if unit.id not in view.action.group:
        action_points.check_point(view)
    return unit


def reserve(unit_id: str, view: Battle) -> Unit:
    unit = subjects.mover(unit_id, view, on_map=False)
    if unit.on_map:
        raise Refusal(f"{unit.kind.name} is on the map already.", Rule.RESERVES)
    if unit.arrives > view.bound:
        raise Refusal(f"{unit.kind.name} cannot enter before turn {unit.arrives}.", Rule.RESERVES)
    if not view.action.entering:
        action_points.check_point(view)
    return unit


def route_for(order: Move | Enter, view: Battle) -> Route:
    unit = able(order.unit, view) if isinstance(order, Move) else reserve(order.unit, view)
    if route := routes(unit, view).get(order.to):
        return route
    if order.to not in view.ground.passable:
        raise Refusal(
            "A cliff is impassable." if order.to in view.ground.terrain else "That is off the map.", Rule.TERRAIN
        )
    if order.to in view.occupants:
        raise Refusal("It is there already." if order.to == unit.at else "A hex holds one unit.", Rule.MOVEMENT)
    far = counted(rate(unit, view), "hex", "hexes")
    raise Refusal(
        f"{unit.kind.name} moves {far}, stops at mines or the enemy, and passes through nobody.", Rule.MOVEMENT
    )


def move(battle: Battle, order: Move | Enter, dice: Dice) -> Ruling:
    unit, planned = battle.units[order.unit], route_for(order, knowledge.view_of(battle, battle.mover))
    battle = _paid_for(unit, battle)
    if planned[0] in battle.occupants:
        text = f"{unit.kind.name} finds an enemy in the way, and cannot enter."
        return battle.with_units(evolve(unit, moved=True)), (Arranged(unit.side, text, Rule.RESERVES),)
    contact = contact_hexes(enemy.at for enemy in battle.on_map(unit.side.enemy))
    route = planned[: next((step for step, at in enumerate(planned, 1) if at in contact), len(planned))]
    trail = (unit.at, *route) if unit.on_map else route
    off_road = sum(not battle.ground.roads.issuperset(step) for step in pairwise(trail))
    off_road += not unit.on_map and route[0] not in battle.ground.roads
    if off_road >= RAISES_DUST and not unit.kind.on_foot:
        battle = evolve(battle, dust=(*battle.dust, Trace(trail[-2], unit.side)))
    inward = battle.force(unit.side).base.direction.turned(3)
    facing = hexes.toward(*trail[-2:]) if len(trail) > 1 else inward
    after = evolve(unit, facing=facing, moved=True, moving=True, arrives=0, entry=None)
    how = Rule.MOVEMENT if unit.on_map else Rule.RESERVES
    return arrive(unit, after, route[-1], how, battle, dice, halted=route != planned)


def arrive(was: Unit, unit: Unit, to: Cell, how: Rule, battle: Battle, dice: Dice, halted: bool = False) -> Ruling:
    """Put a unit in a new hex: it is seen or lost to sight, mines attack it, and it takes any objective."""
    start = knowledge.who(was, battle) if was.on_map else Who(was.side, was.kind.name, None, Known.HIDDEN)
    battle, sightings = knowledge.look(battle.with_units(evolve(unit, at=to, dug_in=False)))
    unit = battle.units[unit.id]
    end = knowledge.who(unit, battle)
    others = tuple(event for event in sightings if event != Sighted(Who.of(unit)))
    events: tuple[Event, ...] = (Moved(start, end, how, halted), *others)
    if to in battle.mines:
        roll, fate = throws.rolled(throws.mine_throw(unit.kind), unit, unit.side.enemy, dice, falls_back=False)
        if fate is Fate.DESTROYED:
            return throws.destroyed(unit, battle), (*events, Mined(Who.of(throws.wrecked(unit)), roll, fate))
        events = (*events, Mined(end, roll, fate))
    holders = (unit.side if at == to else old for at, old in zip(battle.plan.objectives, battle.holders, strict=True))
    return evolve(battle, holders=tuple(holders)), events


def turner(order: Face, view: Battle) -> Unit:
    if order.direction not in tuple(Direction):
        raise Refusal(f"A unit faces one of: {', '.join(Direction)}.", Rule.FACING)
    unit = subjects.own(order.unit, view) if order.unit in view.action.turning else able(order.unit, view)
    if unit.facing == order.direction:
        raise Refusal("It faces that way already.", Rule.FACING)
    return unit


def face(battle: Battle, order: Face) -> Ruling:
    """It is free straight after a move, and is otherwise a move itself."""
    unit = battle.units[order.unit]
    if unit.id not in battle.action.turning:
        battle = _paid_for(unit, battle)
    elif battle.action.attack and unit.id in battle.action.attack.firers:
        battle = evolve(battle, action=evolve(battle.action, attack=None))
    unit = evolve(unit, facing=Direction(order.direction), moved=True, moving=True)
    return battle.with_units(unit), (Faced(knowledge.who(unit, battle), unit.facing),)


def digger(unit_id: str, view: Battle) -> Unit:
    unit = subjects.mover(unit_id, view)
    if not unit.kind.digs_in:
        raise Refusal("Only infantry, towed guns and artillery dig in.", Rule.DIGGING_IN)
    if unit.dug_in:
        raise Refusal("It is dug in already.", Rule.DIGGING_IN)
    action_points.check_point(view)
    return unit


def dig(battle: Battle, order: Dig) -> Ruling:
    unit = evolve(battle.units[order.unit], dug_in=True, moved=True)
    return action_points.spent(battle).with_units(unit), (DugIn(knowledge.who(unit, battle)),)


def sweeper(unit_id: str, view: Battle) -> Unit:
    unit = subjects.mover(unit_id, view)
    if unit.kind.arm is not Arm.INFANTRY or unit.at not in view.mines:
        raise Refusal("Only infantry that stands in a minefield can clear it.", Rule.MINEFIELDS)
    action_points.check_point(view)
    return unit


def clear(battle: Battle, order: Clear, dice: Dice) -> Ruling:
    unit, roll = evolve(battle.units[order.unit], moved=True), CLEARING.roll(dice, by=battle.mover)
    mines = tuple(at for at in battle.mines if at != unit.at or not roll.passed)
    unnoticed = battle.unnoticed + (Trace(unit.at, unit.side),) * roll.passed
    return evolve(action_points.spent(battle).with_units(unit), mines=mines, unnoticed=unnoticed), (
        Swept(knowledge.who(unit, battle), roll),
    )


def _paid_for(unit: Unit, battle: Battle) -> Battle:
    action = evolve(battle.action, attack=None)
    if unit.id in action.group:
        action = evolve(action, group=tuple(other for other in action.group if other != unit.id))
    elif not unit.on_map and action.entering:
        action = evolve(action, entering=action.entering - 1)
    else:
        battle, action = action_points.spent(battle), Action(entering=0 if unit.on_map else RESERVES_A_POINT - 1)
    return evolve(battle, action=evolve(action, turning=(*action.turning, unit.id)))
