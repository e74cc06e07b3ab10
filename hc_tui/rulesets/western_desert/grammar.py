"""Every order's words and key, and the values that each word may take."""

from collections.abc import Callable, Iterable

from attrs import evolve

from hc_tui.engine.battles import cell_slot, unit_slot, word_slot
from hc_tui.engine.errors import allowed
from hc_tui.engine.grammar import Grammar, Pick, Slot
from hc_tui.engine.keys import Key
from hc_tui.engine.orders import (
    Clear,
    Concede,
    Dig,
    End,
    Enter,
    Exchange,
    Fire,
    Group,
    Move,
    Place,
    Resolve,
    Retreat,
    StandDown,
    Volley,
)
from hc_tui.engine.verbs import VerbMaker
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.geometry.hexes import Direction
from hc_tui.rulesets.western_desert.ai import gunnery
from hc_tui.rulesets.western_desert.rules import air, artillery, combat, movement, orders, set_up, umpire
from hc_tui.rulesets.western_desert.rules.battle import Battle, Unit
from hc_tui.rulesets.western_desert.rules.game import View
from hc_tui.rulesets.western_desert.rules.routes import routes
from hc_tui.rulesets.western_desert.rules.scenario import Edge
from hc_tui.rulesets.western_desert.staff import groups

_verb = VerbMaker[Battle](lambda view: view.battle, umpire.is_due, umpire.check)


def _own(battle: Battle, *_: str) -> list[Unit]:
    return battle.on_map(battle.decider)


def _passing(check: Callable[[str, Battle], object]) -> Slot:
    return unit_slot("unit", lambda battle: (unit for unit in _own(battle) if allowed(check, unit.id, battle)))


def _reserves(battle: Battle) -> Iterable[Unit]:
    return (unit for unit in battle.in_reserve(battle.mover) if allowed(movement.reserve, unit.id, battle))


def _air_targets(battle: Battle) -> list[Cell]:
    return sorted(air.targets(battle))


def _beside(battle: Battle, _: str, at: Cell) -> Iterable[Cell]:
    return (near for near in hexes.neighbours(at) if near in battle.ground.terrain)


_OWN = unit_slot("unit", _own)
_DESTINATION = cell_slot("place", lambda battle, unit: routes(battle.units[unit], battle))

GRAMMAR: Grammar[View] = Grammar(
    _verb(
        "place",
        Place,
        Key.MOVE,
        "Move this unit",
        _OWN,
        cell_slot("place", lambda battle, _: set_up.free_sites(battle)),
        brief="move",
        exact=True,
    ),
    _verb("move", Move, Key.MOVE, "Move this unit", _passing(movement.able), _DESTINATION, exact=True),
    _verb(
        "group",
        Group,
        Key.GROUP,
        "Move its group",
        _passing(groups.party),
        cell_slot("goal", lambda battle, unit: groups.goals(unit, battle)),
        by_staff=True,
        exact=True,
    ),
    _verb("activate", orders.Activate, Key.NONE, "Let its group move one by one", _OWN),
    _verb(
        "fire",
        Fire,
        Key.FIRE,
        "Fire: join an attack",
        _OWN,
        unit_slot("target", lambda battle, firer: combat.targets(battle.units[firer], battle)),
    ),
    _verb("resolve", Resolve, Key.ROLL, "Go: roll the attack"),
    _verb(
        "volley",
        Volley,
        Key.FIRE_ALL,
        "Fire everything at one target",
        unit_slot("target", lambda battle: (battle.units[attack.target] for attack in gunnery.affordable(battle))),
        brief="fire all",
        exact=True,
        by_staff=True,
    ),
    _verb("push", orders.Push, Key.PUSH, "Roll for an action point", brief="roll for a point"),
    _verb("end", End, Key.END, "End the phase"),
    _verb(
        "face",
        orders.Face,
        Key.WHEEL,
        "Wheel to face",
        _OWN,
        word_slot("direction", lambda _: tuple(Direction)),
    ),
    _verb(
        "enter",
        Enter,
        Key.ENTER,
        "Bring on a reserve",
        unit_slot("unit", _reserves, Pick.OPTION),
        evolve(_DESTINATION, remote=True),
        brief="reserves",
        exact=True,
    ),
    _verb(
        "strike",
        orders.Strike,
        Key.AIR,
        "Call air support",
        evolve(cell_slot("place", _air_targets), aimed=True),
        when=lambda battle: allowed(air.check_available, battle),
        brief="air",
        exact=True,
    ),
    _verb("dig", Dig, Key.TASK, "Dig in", _passing(movement.digger), minor=True),
    _verb("clear", Clear, Key.CLEAR, "Clear these mines", _passing(movement.sweeper), brief="clear mines"),
    _verb(
        "smoke",
        orders.Smoke,
        Key.SCREEN,
        "Fire smoke",
        _passing(artillery.smoker),
        evolve(
            cell_slot("place", lambda battle, unit: artillery.smoke_targets(battle.units[unit], battle)), aimed=True
        ),
        cell_slot("beside", _beside, remote=True),
        minor=True,
    ),
    _verb("stand-down", StandDown, Key.WITHDRAW, "Withdraw from the attack", _OWN, minor=True),
    _verb("replace", orders.ReplaceHq, Key.REPLACE, "Replace a lost HQ", _OWN, brief="new HQ"),
    _verb(
        "transfer",
        orders.TransferHq,
        Key.ATTACH,
        "Hand its HQ to another unit",
        unit_slot("unit", lambda battle: (unit for unit in _own(battle) if unit.hq)),
        unit_slot("to", _own),
        minor=True,
    ),
    _verb(
        "exchange",
        Exchange,
        Key.EXCHANGE,
        "Exchange for another type",
        unit_slot("unit", lambda battle: (u for u in battle.units.values() if u.side is battle.mover), Pick.OPTION),
        word_slot("type", lambda battle: battle.scenario.units),
        when=lambda battle: battle.force(battle.mover).picks,
    ),
    _verb(
        "mine",
        orders.LayMines,
        Key.WORKS,
        "Lay a minefield elsewhere",
        cell_slot("from", set_up.own_mines),
        cell_slot(
            "to",
            lambda battle, _: (at for at in set_up.free_sites(battle) if at not in battle.plan.objectives),
            remote=True,
        ),
        brief="mines",
    ),
    _verb("flank", orders.Flank, Key.ENTER, "Choose the reserves' edge", word_slot("edge", lambda _: tuple(Edge))),
    _verb(
        "retreat",
        Retreat,
        Key.MOVE,
        "Fall back",
        cell_slot("place", lambda battle: battle.retreat.hexes),
        brief="fall back",
    ),
    _verb("follow-up", orders.FollowUp, Key.MOVE, "Advance into the emptied hex", _OWN, brief="advance"),
    _verb("concede", Concede, Key.CONCEDE, "Concede the battle", minor=True, drastic=True),
)
