"""Moving an HQ's group toward one hex, in its shape and at the pace of its slowest unit."""

from attrs import evolve

from hc_tui.engine.contract import Advice
from hc_tui.engine.errors import Refusal, allowed
from hc_tui.engine.orders import Group, Move, Order
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.western_desert import headquarters, umpire
from hc_tui.rulesets.western_desert.battle import Action, Battle, Unit
from hc_tui.rulesets.western_desert.orders import Activate
from hc_tui.rulesets.western_desert.routes import rate, routes
from hc_tui.rulesets.western_desert.rules import Rule
from hc_tui.rulesets.western_desert.staff.notes import Notes


def party(unit_id: str, view: Battle) -> list[Unit]:
    """What is left of the group that has been paid for, if this unit is of it, or else the group that it could lead."""
    if unit_id in view.action.group:
        return [view.units[name] for name in view.action.group]
    return headquarters.group_of(unit_id, view)


def reach(unit_id: str, view: Battle) -> list[Cell]:
    """Where this unit could lead its group, clear of mines. It may stay where it is."""
    units, view = party(unit_id, view), _activated(unit_id, view)
    pace = min(rate(unit, view) for unit in units)
    # Its own group will be out of the way.
    alone = evolve(view, units={key: u for key, u in view.units.items() if key == unit_id or u not in units})
    ways = routes(view.units[unit_id], alone)
    return [view.units[unit_id].at, *(at for at, route in ways.items() if len(route) <= pace and at not in view.mines)]


def moves(order: Group, view: Battle) -> list[Move]:
    """Those in front go first, since nobody passes through a friend."""
    units, start = party(order.unit, view), view.units[order.unit].at
    end = min(reach(order.unit, view), key=lambda at: _apart(at, order.to))
    view, planned = _activated(order.unit, view), []
    for unit in sorted(units, key=lambda unit: _apart(unit.at, hexes.alongside(end, start, end))):
        place = hexes.alongside(unit.at, start, end)
        ways = (at for at in routes(unit, view) if at not in view.mines)
        _, _, to = min((hexes.distance(at, place), hexes.distance(at, end), at) for at in (unit.at, *ways))
        if to != unit.at:
            view = view.with_units(evolve(unit, at=to))
            planned.append(Move(unit.id, to))
    return planned


def expand(order: Group, view: Battle, notes: Notes) -> Advice[Order, Notes]:
    """One move at a time, since each may meet a hidden enemy. The notes hold those still to be made."""
    umpire.check_phase(Group, view)
    if not notes.moves:
        if order.to not in view.ground.passable:
            raise Refusal("That is a cliff, or off the map.", Rule.TERRAIN)
        planned, paying = tuple(moves(order, view)), (Activate(order.unit),) * (order.unit not in view.action.group)
        return Advice(paying, evolve(notes, moves=planned), more=bool(planned))
    move, rest = notes.moves[0], notes.moves[1:]
    still_open = move.unit in view.action.group and allowed(umpire.check, move, view)
    return Advice((move,) * still_open, evolve(notes, moves=rest), more=bool(rest))


def _activated(unit_id: str, view: Battle) -> Battle:
    return evolve(view, action=Action(group=tuple(unit.id for unit in party(unit_id, view))))


def _apart(at: Cell, goal: Cell) -> tuple[int, int]:
    """Of hexes equally far, the one on the nearer row is the straighter way."""
    return hexes.distance(at, goal), abs(at.y - goal.y)
