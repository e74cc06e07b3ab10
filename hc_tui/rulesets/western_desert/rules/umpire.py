"""Takes an order: checks it against its side's view, and only then hands it to its rule."""

from hc_tui.engine.decisions import Preview, Step
from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.events import Event
from hc_tui.engine.orders import (
    Clear,
    Concede,
    Dig,
    End,
    Enter,
    Exchange,
    Fire,
    Move,
    Order,
    Place,
    Resolve,
    Retreat,
    StandDown,
)
from hc_tui.rulesets.western_desert.rules import (
    action_points,
    aftermath,
    air,
    artillery,
    combat,
    headquarters,
    knowledge,
    movement,
    orders,
    sequence,
    set_up,
    throws,
    victory,
)
from hc_tui.rulesets.western_desert.rules.battle import Battle, Ending, Known, Phase, Ruling, Unit
from hc_tui.rulesets.western_desert.rules.events import CLEARED, GAINED, Fate
from hc_tui.rulesets.western_desert.rules.pages import Rule

_ANY_TIME = (Phase.SET_UP, Phase.ACTION)
PHASES: dict[type[Order], tuple[Phase, ...]] = {
    **dict.fromkeys((Place, Exchange, orders.LayMines, orders.Flank), (Phase.SET_UP,)),
    **dict.fromkeys((orders.Face, orders.TransferHq, End), _ANY_TIME),
    Retreat: (Phase.RETREAT,),
    orders.FollowUp: (Phase.ADVANCE,),
    Concede: tuple(Phase),
}
"""Any other is for the action phase."""
_ONLY_PLANS = (Fire, StandDown, orders.Activate, orders.Face)
_CHANGES_THE_VIEW = (Move, Enter, orders.Smoke, Retreat, orders.FollowUp)
_DUE = {
    Phase.SET_UP: "Finish setting up first.",
    Phase.ACTION: "That is not for this part of the battle.",
    Phase.RETREAT: "A unit must fall back first.",
    Phase.ADVANCE: "The infantry must advance first.",
}


def is_due(kind: type[Order], battle: Battle) -> bool:
    return battle.result is None and battle.phase in PHASES.get(kind, (Phase.ACTION,))


def check_phase(kind: type[Order], battle: Battle) -> None:
    if not is_due(kind, battle):
        raise Refusal("The battle is over." if battle.result else _DUE[battle.phase], Rule.ORDERS)


def check(order: Order, view: Battle) -> None:
    check_phase(type(order), view)
    match order:
        case Place():
            set_up.check_place(order, view)
        case Exchange():
            set_up.check_exchange(order, view)
        case orders.LayMines():
            set_up.check_mines(order, view)
        case orders.Flank():
            set_up.check_flank(order, view)
        case orders.Face() if view.phase is Phase.SET_UP:
            set_up.check_face(order, view)
        case orders.Face():
            movement.turner(order, view)
        case Move() | Enter():
            movement.route_for(order, view)
        case orders.Activate():
            headquarters.group_of(order.unit, view)
        case Dig():
            movement.digger(order.unit, view)
        case Clear():
            movement.sweeper(order.unit, view)
        case orders.ReplaceHq() | orders.TransferHq():
            headquarters.check_new_hq(order, view)
        case Fire():
            combat.joined(order, view)
        case StandDown():
            combat.without(order, view)
        case Resolve():
            combat.check_resolve(view)
        case orders.Smoke():
            artillery.check_smoke(order, view)
        case orders.Strike():
            air.check_strike(order, view)
        case orders.Push():
            action_points.check_push(view)
        case Retreat():
            aftermath.check_fall_back(order, view)
        case orders.FollowUp():
            aftermath.check_follow_up(order, view)


def preview(view: Battle, order: Order) -> Preview:
    check(order, view)
    match order:
        case Fire():
            return attack_odds(combat.joined(order, view), view.units[order.target], view, deferred=True)
        case Resolve():
            return attack_odds(*combat.built(view), view)
        case Move() | Enter() if order.to in view.mines:
            # The move comes first, and may be stopped short.
            throw = throws.mine_throw(view.units[order.unit].kind)
            return Preview({Fate.DESTROYED: throw}, throws.chances(throw, falls_back=False), deferred=True)
        case orders.Strike() if (unit := view.occupants.get(order.at)) and unit.known is Known.IDENTIFIED:
            throw = throws.air_throw(air.QUANTITIES[0], unit, view)
            return Preview({Fate.DESTROYED: throw}, throws.chances(throw, not unit.dug_in), deferred=True)
        case orders.Push():
            throw = action_points.check_push(view)
            return Preview({GAINED: throw}, {GAINED: throw.chance})
        case Clear():
            return Preview({CLEARED: movement.CLEARING}, {CLEARED: movement.CLEARING.chance})
    return Preview()


def attack_odds(firers: list[Unit], target: Unit, view: Battle, deferred: bool = False) -> Preview:
    throw = throws.attack_throw(firers, target, view)
    return Preview({Fate.DESTROYED: throw}, throws.chances(throw, not target.dug_in), deferred)


def apply(battle: Battle, order: Order, dice: Dice) -> Step[Battle]:
    side = battle.decider
    check(order, view := knowledge.view_of(battle, side))
    after, events = rule_on(battle, order, view, dice)
    if after.phase is Phase.SET_UP or after.result or isinstance(order, _ONLY_PLANS):
        return Step(after, events)
    after, settled = aftermath.settle(after, dice)
    after, sightings = knowledge.look(after)
    route = movement.route_for(order, view) if isinstance(order, Move | Enter) else ()
    tests_ground = isinstance(order, _CHANGES_THE_VIEW) and knowledge.has_tested_ground(battle, after, side, route)
    return Step(after, (*events, *settled, *sightings), reveals=tests_ground or isinstance(order, End))


def rule_on(battle: Battle, order: Order, view: Battle, dice: Dice) -> Ruling:
    match order:
        case Place():
            return set_up.place(battle, order)
        case Exchange():
            return set_up.exchange(battle, order)
        case orders.LayMines():
            return set_up.lay_mines(battle, order)
        case orders.Flank():
            return set_up.flank(battle, order)
        case orders.Face():
            return set_up.face(battle, order) if battle.phase is Phase.SET_UP else movement.face(battle, order)
        case Move() | Enter():
            return movement.move(battle, order, dice)
        case orders.Activate():
            return headquarters.begin_group(battle, order)
        case Dig():
            return movement.dig(battle, order)
        case Clear():
            return movement.clear(battle, order, dice)
        case orders.ReplaceHq() | orders.TransferHq():
            return headquarters.new_hq(battle, order)
        case Fire():
            return combat.join(battle, order, view)
        case StandDown():
            return combat.stand_down(battle, order, view)
        case Resolve():
            return combat.resolve(battle, dice)
        case orders.Smoke():
            return artillery.lay_smoke(battle, order)
        case orders.Strike():
            return _once_confirmed(air.COST, battle, order, dice)
        case orders.Push():
            return _once_confirmed(1, battle, None, dice)
        case Retreat():
            return aftermath.fall_back(battle, order, dice)
        case orders.FollowUp():
            return aftermath.follow_up(battle, order, dice)
        case End():
            return sequence.end_phase(battle)
        case Concede():
            return sequence.finish(battle, victory.outright(battle.decider.enemy, Ending.CONCEDED, battle))
    raise Refusal("That order is for the staff to carry out.", Rule.ORDERS)


def _once_confirmed(points: int, battle: Battle, strike: orders.Strike | None, dice: Dice) -> Ruling:
    """Roll until this many points are in hand. A failure ends the phase, and wastes any that were."""
    events: tuple[Event, ...] = ()
    while battle.points < points:
        passed, (battle, pushed) = action_points.push(battle, dice)
        events += pushed
        if not passed:
            battle, ended = sequence.end_phase(battle)
            return battle, events + ended
    battle, flown = air.strike(battle, strike, dice) if strike else (battle, ())
    return battle, events + flown
