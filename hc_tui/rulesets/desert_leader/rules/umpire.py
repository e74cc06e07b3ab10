"""Takes an order: checks it against its side's view, and only then hands it to its rule."""

from collections.abc import Callable
from typing import Any

from attrs import evolve

from hc_tui.engine.decisions import Preview, Step
from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.events import Event
from hc_tui.engine.orders import (
    Answer,
    Clear,
    Concede,
    End,
    Enter,
    Exchange,
    Exit,
    Fire,
    Group,
    Move,
    Order,
    Place,
    Resolve,
    StandDown,
    Volley,
)
from hc_tui.rulesets.desert_leader.rules import (
    air,
    arrivals,
    assault,
    engineers,
    fire,
    indirect,
    marching,
    movement,
    opportunity,
    orders,
    sequence,
    set_up,
    sight,
    transport,
    victory,
)
from hc_tui.rulesets.desert_leader.rules.battle import MOVING, Attack, Battle, March, Phase, Ruling, Unit, Way
from hc_tui.rulesets.desert_leader.rules.events import PASSED
from hc_tui.rulesets.desert_leader.rules.knowledge import view_of
from hc_tui.rulesets.desert_leader.rules.odds import Odds
from hc_tui.rulesets.desert_leader.rules.pages import Rule

_OWN_TURN = (Phase.SET_UP, Phase.SURPRISE, Phase.AIR, Phase.PLOT, Phase.FIRE, *MOVING, Phase.ASSAULT)
_BEFORE_ENTRY = (Phase.SET_UP, Phase.VEHICLES)
PHASES: dict[type[Order], tuple[Phase, ...]] = {
    **dict.fromkeys((Place, orders.Resite), (Phase.SET_UP,)),
    **dict.fromkeys((orders.Mount, orders.Dismount, orders.Portee, Exchange), _BEFORE_ENTRY),
    orders.Stance: (Phase.SET_UP, Phase.AIR, Phase.PLOT, Phase.FIRE),
    Answer: (*_OWN_TURN, Phase.OPPORTUNITY, Phase.FLAK),
    orders.Remove: (Phase.FUEL, Phase.AMMUNITION),
    orders.Call: (Phase.REINFORCEMENT,),
    **dict.fromkeys((orders.Bomb, orders.Strafe), (Phase.AIR,)),
    orders.Flak: (Phase.FLAK,),
    orders.Stray: (Phase.STRAY,),
    **dict.fromkeys((orders.PlotFire, orders.Barrage), (Phase.SURPRISE, Phase.PLOT)),
    Fire: (Phase.FIRE, Phase.OPPORTUNITY),
    orders.Assault: (Phase.ASSAULT,),
    orders.Include: (Phase.AIR, Phase.FIRE),
    **dict.fromkeys((StandDown, Volley), (Phase.AIR, Phase.FIRE, Phase.ASSAULT, Phase.OPPORTUNITY)),
    Resolve: (Phase.AIR, Phase.FIRE, Phase.VEHICLES, Phase.ASSAULT, Phase.OPPORTUNITY, Phase.FLAK),
    **dict.fromkeys((Clear, orders.Demolish), (Phase.FIRE,)),
    **dict.fromkeys((Move, Enter, Group, orders.Deploy, Exit), MOVING),
    **dict.fromkeys((orders.Load, orders.Unload, orders.Sweep, orders.Overrun), (Phase.VEHICLES,)),
    End: (*_OWN_TURN, Phase.OPPORTUNITY, Phase.FLAK),
    Concede: tuple(Phase),
}
_MARCHES: dict[type[Order], Callable[[Any, Battle], March]] = {
    Move: movement.march_to,
    Enter: movement.march_to,
    Exit: movement.march_off,
    orders.Overrun: movement.march_over,
    orders.Load: movement.march_to_load,
    orders.Unload: movement.march_to_unload,
    orders.Sweep: movement.march_to_sweep,
}
_AIMS: dict[type[Order], Callable[[Any, Battle], Attack | None]] = {
    Fire: lambda order, view: (opportunity if view.interruption else fire).joined(order, view),
    orders.Assault: assault.joined,
    orders.Bomb: air.joined,
    orders.Strafe: air.joined,
    orders.Include: fire.included,
    StandDown: fire.without,
}
_ARRANGEMENTS: dict[type[Order], tuple[Callable[[Any, Battle], object], Callable[[Battle, Any], Ruling]]] = {
    Place: (set_up.check_place, set_up.place),
    orders.Resite: (set_up.check_resite, set_up.resite),
    Exchange: (set_up.check_exchange, set_up.exchange),
    orders.Mount: (transport.check_mount, transport.mount),
    orders.Dismount: (transport.check_dismount, transport.dismount),
    orders.Portee: (transport.check_portee, transport.portee),
    orders.Stance: (fire.check_stance, fire.stance),
    Answer: (opportunity.check_answer, opportunity.answer),
    orders.PlotFire: (indirect.check_plot, indirect.plot),
    orders.Flak: (air.assigned, air.assign),
    orders.Remove: (arrivals.check_remove, arrivals.remove),
    orders.Call: (arrivals.check_call, lambda battle, order: arrivals.call(battle, int(order.group) - 1)),
}
"""The orders that roll no dice: each one's check, and its rule."""


def is_due(kind: type[Order], battle: Battle) -> bool:
    return battle.result is None and battle.now in PHASES[kind]


def check_phase(kind: type[Order], battle: Battle) -> None:
    if battle.result:
        raise Refusal("The battle is over.", Rule.ORDERS)
    if not is_due(kind, battle):
        when = f" It is for the {PHASES[kind][0]} phase." * (len(PHASES[kind]) == 1)
        raise Refusal(f"That cannot be done in the {battle.now} phase.{when}", Rule.SEQUENCE)


def check(order: Order, view: Battle) -> None:
    check_phase(kind := type(order), view)
    if kind in _ARRANGEMENTS:
        _ARRANGEMENTS[kind][0](order, view)
    elif kind in _MARCHES:
        _MARCHES[kind](order, view)
    elif kind in _AIMS:
        _AIMS[kind](order, view)
    elif isinstance(order, Clear | orders.Demolish):
        engineers.task(order, view)
    elif isinstance(order, orders.Stray):
        air.check_stray(order, view)
    elif isinstance(order, Resolve):
        _check_resolve(view)
    elif isinstance(order, End) and view.now in MOVING:
        if view.overrun:
            raise Refusal("Roll the overrun that you have begun first.", Rule.OVERRUN)
        if late := movement.must_enter(view):
            raise Refusal(f"Arrivals must enter, and you have {len(late)} still to bring on.", Rule.ARRIVALS)


def attack_after(order: Order, view: Battle) -> Attack | None:
    """The attack that an order would build or roll."""
    if isinstance(order, orders.Overrun):
        unit, target = view.named((order.unit, order.target))
        return marching.overrun_with(unit, target, view)
    if isinstance(order, Resolve):
        return None if view.now is Phase.FLAK else view.overrun if view.now is Phase.VEHICLES else view.attack
    return _AIMS[type(order)](order, view) if type(order) in _AIMS else None


def preview(view: Battle, order: Order) -> Preview:
    check(order, view)
    if isinstance(order, Clear | orders.Demolish):
        throw = engineers.throw(engineers.task(order, view))
        return Preview({PASSED: throw}, {PASSED: throw.chance})
    if isinstance(order, StandDown) or not (attack := attack_after(order, view)):
        return Preview()
    is_final = isinstance(order, Resolve) and attack.way is not Way.AIR
    return attack_preview(fire.odds_of(attack, view), view.units[attack.targets[0]], deferred=not is_final)


def attack_preview(odds: Odds, target: Unit, deferred: bool = False) -> Preview:
    return Preview({"hit": odds.throw(target)}, odds.chances(target), deferred)


def apply(battle: Battle, order: Order, dice: Dice) -> Step[Battle]:
    check(order, view := view_of(battle, battle.decider))
    after, events = _rule_on(battle, order, view, dice)
    passed: tuple[Event, ...] = ()
    if isinstance(order, orders.Remove | orders.Call):
        after, passed = sequence.end_phase(after, dice)
    elif type(order) not in (*_ARRANGEMENTS, *_AIMS) and not after.result:
        after = sight.unmarked(after)
        # Once a roll has left nothing more to shoot at, there is no need to be told to go on.
        after, passed = (after, ()) if after.phase in MOVING else sequence.proceed(after, dice)
    # A move that drew no fire has still found out the enemy's standing answer.
    return Step(after, events + passed, reveals=type(order) in _MARCHES and _is_exposed(order, view))


def _is_exposed(order: Order, view: Battle) -> bool:
    march = _MARCHES[type(order)](order, view)
    unit = view.units[march.unit]
    for made in range(1, len(march.ahead) + 1):
        partial = evolve(march, trail=march.trail + march.ahead[:made], ahead=march.ahead[made:])
        moved, then = evolve(unit, at=partial.trail[-1].at), evolve(view, march=partial)
        if any(foe.is_ready and opportunity.can_fire(foe, moved, then) for foe in view.armies[unit.side.enemy]):
            return True
    return False


def _check_resolve(view: Battle) -> None:
    if view.now is Phase.FLAK:
        if not view.flak:
            raise Refusal("Aim a unit at the aircraft first.", Rule.FLAK)
    elif view.now is Phase.VEHICLES:
        if not view.overrun:
            raise Refusal("No overrun has been begun.", Rule.OVERRUN)
    else:
        fire.check_odds(attack := fire.built(view), view)
        if attack.way is Way.ASSAULT:
            assault.check_escorts(attack, view)


def _rule_on(battle: Battle, order: Order, view: Battle, dice: Dice) -> Ruling:
    if (kind := type(order)) in _ARRANGEMENTS:
        return _ARRANGEMENTS[kind][1](battle, order)
    if kind in _MARCHES:
        return marching.begin(battle, _MARCHES[kind](order, view), dice)
    if kind in _AIMS:
        return fire.aim(battle, _AIMS[kind](order, view))
    match order:
        case Clear() | orders.Demolish():
            return engineers.work(evolve(battle, attack=None), order, dice)
        case orders.Stray():
            return air.release(battle, order.to, dice)
        case Resolve() | End() if battle.now is Phase.FLAK:
            return air.through_flak(battle if isinstance(order, Resolve) else evolve(battle, flak=()), dice)
        case Resolve() | End() if battle.now is Phase.OPPORTUNITY:
            is_shot = isinstance(order, Resolve)
            battle, shot = fire.resolve(fire.built(battle), battle, dice) if is_shot else (battle, ())
            battle, onward = marching.go_on(evolve(battle, interruption=None, attack=None), dice)
            return battle, shot + onward
        case Resolve() if battle.phase is Phase.VEHICLES:
            return marching.roll_overrun(battle, dice)
        case Resolve():
            return (
                air.run_in(battle, dice)
                if battle.phase is Phase.AIR
                else fire.resolve(fire.built(battle), battle, dice)
            )
        case End():
            return sequence.end_phase(battle, dice)
        case Concede():
            return sequence.finish(battle, victory.conceded(battle.decider, battle))
    raise Refusal("That order is for the staff to carry out.", Rule.ORDERS)
