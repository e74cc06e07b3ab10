"""What follows an attack: the owner's retreats, and then the infantry's advance."""

from collections.abc import Sequence

from attrs import evolve, frozen

from hc_tui.engine import orders
from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.events import Event
from hc_tui.engine.order_rule import OrderRule
from hc_tui.engine.orders import Order
from hc_tui.engine.slots import cell_slot
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.western_desert.rules import knowledge, movement, subjects, throws
from hc_tui.rulesets.western_desert.rules.battle import Battle, Known, Phase, Retreat, Ruling
from hc_tui.rulesets.western_desert.rules.events import Cornered, Who
from hc_tui.rulesets.western_desert.rules.ground import COVER
from hc_tui.rulesets.western_desert.rules.pages import Rule


@frozen
class FollowUp(Order):
    unit: str


def settle(battle: Battle, dice: Dice) -> Ruling:
    """Carry out each retreat and advance in which there is no choice, up to the first in which there is."""
    events: list[Event] = []
    while battle.shaken and not battle.retreat:
        battle, happened = _next_retreat(battle, dice)
        events += happened
    if battle.advance and not battle.retreat and len(battle.advance.infantry) == 1:
        battle, happened = follow_up(battle, FollowUp(battle.advance.infantry[0]), dice)
        events += happened
    phase = Phase.RETREAT if battle.retreat else Phase.ADVANCE if battle.advance else Phase.ACTION
    return evolve(battle, phase=phase), tuple(events)


def check_fall_back(order: orders.Retreat, view: Battle) -> None:
    if not view.retreat or order.to not in view.retreat.hexes:
        raise Refusal("It falls back one hex, away from the fire, to empty ground with no mines.", Rule.RETREAT)


def fall_back(battle: Battle, order: orders.Retreat, dice: Dice) -> Ruling:
    assert battle.retreat
    unit = battle.units[battle.retreat.unit]
    return movement.arrive(unit, unit, order.to, Rule.RETREAT, evolve(battle, retreat=None), dice)


RETREAT = OrderRule(
    orders.Retreat,
    word="retreat",
    phases=[Phase.RETREAT],
    slots=[cell_slot("place", lambda view: view.retreat.hexes)],
    check=check_fall_back,
    apply=fall_back,
    reveals=knowledge.has_tested_ground,
)


def check_follow_up(order: FollowUp, view: Battle) -> None:
    if not view.advance or order.unit not in view.advance.infantry:
        raise Refusal("One of the infantry that attacked must advance.", Rule.ADVANCE)


def follow_up(battle: Battle, order: FollowUp, dice: Dice) -> Ruling:
    assert battle.advance
    unit, to = battle.units[order.unit], battle.advance.to
    after = evolve(unit, facing=hexes.toward(unit.at, to), moving=True)
    return movement.arrive(unit, after, to, Rule.ADVANCE, evolve(battle, advance=None), dice)


FOLLOW_UP = OrderRule(
    FollowUp,
    word="follow-up",
    phases=[Phase.ADVANCE],
    slots=[subjects.own_slot()],
    check=check_follow_up,
    apply=follow_up,
    reveals=knowledge.has_tested_ground,
)


def _next_retreat(battle: Battle, dice: Dice) -> Ruling:
    shaken, unit = battle.shaken[0], battle.units[battle.shaken[0].unit]
    battle = evolve(battle, shaken=battle.shaken[1:])
    if not (ways := ways_back(shaken.threats, unit.at, battle)):
        return throws.destroyed(unit, battle), (Cornered(Who.of(throws.wrecked(unit))),)
    # Whether its owner is asked must not tell the attacker of a unit that is hidden, there or in the way.
    as_seen = evolve(knowledge.view_of(battle, battle.mover), mines=battle.mines)
    is_asked = len(ways_back(shaken.threats, unit.at, as_seen)) > 1
    battle = evolve(battle, retreat=Retreat(unit.side, unit.id, ways))
    if is_asked and (unit.side is battle.mover or unit.known is not Known.HIDDEN):
        return battle, ()
    return fall_back(battle, orders.Retreat(max(ways, key=lambda at: battle.ground.terrain[at] in COVER)), dice)


def ways_back(threats: Sequence[Cell], at: Cell, battle: Battle) -> tuple[Cell, ...]:
    farther = (to for to in hexes.neighbours(at) if all(hexes.distance(to, t) > hexes.distance(at, t) for t in threats))
    return tuple(to for to in farther if to in battle.ground.passable and to not in (*battle.mines, *battle.occupants))
