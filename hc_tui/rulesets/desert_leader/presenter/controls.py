"""Every order's words and key, and the values that each word may take."""

from collections.abc import Callable, Iterable
from typing import Any

from attrs import evolve

from hc_tui.engine.battles import cell_slot, unit_slot, word_slot
from hc_tui.engine.errors import allowed
from hc_tui.engine.grammar import Grammar, Pick, Slot
from hc_tui.engine.keys import Key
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
    Place,
    Resolve,
    StandDown,
    Volley,
)
from hc_tui.engine.verbs import VerbMaker
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.desert_leader.ai import columns, volleys
from hc_tui.rulesets.desert_leader.rules import (
    air,
    arrivals,
    assault,
    indirect,
    movement,
    orders,
    routes,
    set_up,
    subjects,
    transport,
    umpire,
)
from hc_tui.rulesets.desert_leader.rules.battle import ANSWERS, Battle, Phase, Status, Unit
from hc_tui.rulesets.desert_leader.rules.game import View

Offer = Callable[..., Iterable[Any]]
_PASSENGERS, _ARRIVALS, _AIRCRAFT, _CLEARING = "Passengers", "Bring on arrivals", "Air attack", "Clear a way"
_verb = VerbMaker[Battle](lambda view: view.battle, umpire.is_due, umpire.check)


def _listed(name: str, units: Offer) -> Slot:
    """Units that may not be on the map, and so are picked from a list."""
    return unit_slot(name, units, Pick.OPTION)


def _own(battle: Battle, *_: str) -> list[Unit]:
    return battle.armies[battle.decider]


def _all_own(battle: Battle, *_: str) -> Iterable[Unit]:
    return (unit for unit in battle.units.values() if unit.side is battle.decider)


def _passing(check: Callable[..., object], *more: object) -> Offer:
    return lambda battle: (unit for unit in _all_own(battle) if allowed(check, unit.id, battle, *more))


def foes_near(battle: Battle, unit_id: str) -> list[Unit]:
    """Any that it could conceivably attack: those already aimed at first, and then the nearest."""
    unit, begun = battle.units[unit_id], battle.attack or battle.overrun
    reach = unit.chassis.move if battle.now is Phase.VEHICLES else unit.kind.reach
    foes = battle.armies[unit.side.enemy]
    near = (foe for foe in foes if not unit.on_map or hexes.distance(unit.at, foe.at) <= reach)
    return sorted(
        near, key=lambda foe: (not begun or foe.id not in begun.targets, hexes.distance(unit.at, foe.at) * unit.on_map)
    )


def _stacked_with(battle: Battle, unit: str) -> list[Unit]:
    return battle.stacks[battle.units[unit].at]


def _in_the_attack(battle: Battle, *_: str) -> list[Unit]:
    return battle.named(battle.attack.firers) if battle.attack else []


def _sites(battle: Battle, start: Cell) -> Iterable[Cell]:
    work = set_up.own_site(start, battle).work
    return (at for at in battle.scenario.zones[battle.mover] if set_up.suits(work, at, battle))


def _land(battle: Battle, *_: str) -> Iterable[Cell]:
    return (at for at in battle.ground.terrain if at in battle.ground.land)


_OWN, _TARGET, _MOVER = (
    unit_slot("unit", _own),
    unit_slot("target", foes_near),
    unit_slot("unit", _passing(movement.mover)),
)
_UNENGAGED = _passing(transport.unengaged)
_DESTINATION = cell_slot("place", lambda battle, unit: routes.routes(battle.units[unit], battle))

GRAMMAR: Grammar[View] = Grammar(
    _verb(
        "place",
        Place,
        Key.MOVE,
        "Move this unit",
        _OWN,
        cell_slot("place", lambda battle, unit: set_up.berths(battle.units[unit], battle)),
        brief="move",
        exact=True,
    ),
    _verb("move", Move, Key.MOVE, "Move this unit", _MOVER, _DESTINATION, exact=True),
    _verb(
        "group",
        Group,
        Key.GROUP,
        "Move it and all near it",
        unit_slot("unit", columns.leaders),
        cell_slot("goal", _land),
        by_staff=True,
        exact=True,
    ),
    _verb("fire", Fire, Key.FIRE, "Fire: join an attack", unit_slot("unit", _passing(subjects.ready)), _TARGET),
    _verb(
        "assault",
        orders.Assault,
        Key.FIRE,
        "Join an assault",
        unit_slot("unit", _passing(assault.assaulter)),
        _TARGET,
    ),
    _verb(
        "flak", orders.Flak, Key.FIRE, "Fire at an aircraft", _OWN, _listed("aircraft", _in_the_attack), brief="fire"
    ),
    _verb(
        "plot",
        orders.PlotFire,
        Key.FIRE,
        "Plot one gun's fire",
        _listed("unit", _passing(indirect.plotter)),
        cell_slot("place", lambda battle, unit: indirect.targets(battle.units[unit], battle), aimed=True),
        exact=True,
    ),
    _verb("resolve", Resolve, Key.ROLL, "Go: roll the attack", brief="roll"),
    _verb(
        "volley",
        Volley,
        Key.FIRE_ALL,
        "Fire everything at one target",
        evolve(unit_slot("target", volleys.targets), aimed=True),
        brief="fire all",
        by_staff=True,
        exact=True,
    ),
    _verb(
        "barrage",
        orders.Barrage,
        Key.FIRE_ALL,
        "Plot enough guns on a hex",
        cell_slot("place", volleys.barrage_targets, aimed=True),
        by_staff=True,
        exact=True,
    ),
    _verb(
        "deploy",
        orders.Deploy,
        Key.ENTER,
        "All of them, toward a hex",
        cell_slot("goal", lambda battle: _land(battle) if movement.must_enter(battle) else (), aimed=True),
        group=_ARRIVALS,
        brief="arrivals",
        by_staff=True,
        exact=True,
    ),
    _verb(
        "enter",
        Enter,
        Key.ENTER,
        "One unit",
        _listed("unit", _passing(movement.mover, Status.WAITING)),
        evolve(_DESTINATION, remote=True),
        group=_ARRIVALS,
        brief="arrivals",
        exact=True,
    ),
    _verb(
        "bomb",
        orders.Bomb,
        Key.AIR,
        "Bomb",
        _listed("aircraft", _passing(air.plane, True)),
        _TARGET,
        group=_AIRCRAFT,
        brief="air",
    ),
    _verb(
        "strafe",
        orders.Strafe,
        Key.AIR,
        "Strafe",
        _listed("aircraft", _passing(air.plane, False)),
        _TARGET,
        group=_AIRCRAFT,
        brief="air",
    ),
    _verb("end", End, Key.END, "End the phase"),
    _verb("overrun", orders.Overrun, Key.OVERRUN, "Overrun", unit_slot("unit", _passing(movement.overrunner)), _TARGET),
    _verb("exit", Exit, Key.EXIT, "Leave the map", _MOVER),
    _verb(
        "load",
        orders.Load,
        Key.ATTACH,
        "Load",
        _MOVER,
        unit_slot("passenger", _stacked_with),
        group=_PASSENGERS,
        brief="load",
    ),
    _verb("unload", orders.Unload, Key.ATTACH, "Unload", _MOVER, group=_PASSENGERS, brief="unload"),
    _verb(
        "mount",
        orders.Mount,
        Key.ATTACH,
        "Start with a passenger aboard",
        _listed("carrier", _UNENGAGED),
        _listed("passenger", lambda battle, _: _UNENGAGED(battle)),
        group=_PASSENGERS,
        brief="load",
    ),
    _verb(
        "dismount",
        orders.Dismount,
        Key.ATTACH,
        "Start with it on foot",
        _listed("carrier", _UNENGAGED),
        group=_PASSENGERS,
        brief="unload",
    ),
    _verb(
        "portee",
        orders.Portee,
        Key.ATTACH,
        "Fix a gun to its truck",
        _listed("truck", _UNENGAGED),
        group=_PASSENGERS,
        brief="load",
    ),
    _verb("clear", Clear, Key.CLEAR, "Clear these mines", _OWN, group=_CLEARING),
    _verb("demolish", orders.Demolish, Key.CLEAR, "Demolish this block", _OWN, group=_CLEARING, brief="clear"),
    _verb("sweep", orders.Sweep, Key.CLEAR, "Sweep these mines", _MOVER, brief="clear"),
    _verb(
        "include",
        orders.Include,
        Key.INCLUDE,
        "Add or drop a target in the hex",
        unit_slot("target", lambda battle: _stacked_with(battle, battle.attack.targets[0]) if battle.attack else ()),
        brief="targets",
    ),
    _verb(
        "stand-down", StandDown, Key.WITHDRAW, "Withdraw from the attack", _listed("unit", _in_the_attack), minor=True
    ),
    _verb(
        "answer",
        Answer,
        Key.STANDING,
        "When to fire in the enemy's turn",
        word_slot("answer", lambda _: ANSWERS),
        brief="opp. fire",
    ),
    _verb("stance", orders.Stance, Key.WHEEL, "Change a Grant's stance", _listed("unit", _all_own)),
    _verb(
        "site",
        orders.Resite,
        Key.WORKS,
        "Move mines or other works",
        cell_slot("from", lambda battle: dict.fromkeys(site.at for site in battle.sites if site.side is battle.mover)),
        cell_slot("to", _sites, remote=True),
        brief="works",
        exact=True,
    ),
    _verb(
        "exchange",
        Exchange,
        Key.EXCHANGE,
        "Exchange for another type",
        _listed("unit", lambda battle: (unit for unit in _all_own(battle) if set_up.alternatives(unit, battle))),
        word_slot("type", lambda battle: battle.scenario.units),
    ),
    _verb(
        "remove",
        orders.Remove,
        Key.WITHDRAW,
        "Give up a unit",
        _listed("unit", arrivals.removable),
        brief="give up",
    ),
    _verb(
        "call",
        orders.Call,
        Key.ENTER,
        "Choose the reinforcements",
        word_slot("group", lambda _: tuple("123456")),
        brief="choose",
    ),
    _verb(
        "stray",
        orders.Stray,
        Key.AIR,
        "Choose where a stray attack falls",
        cell_slot("place", air.endangered),
        brief="choose",
    ),
    _verb("concede", Concede, Key.CONCEDE, "Concede the battle", minor=True, drastic=True),
)
