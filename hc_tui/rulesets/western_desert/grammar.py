"""Every order's words and key, and the values that each word may take."""

from collections.abc import Callable, Iterable
from typing import Any

from attrs import evolve

from hc_tui.engine.battles import cell_slot, unit_slot
from hc_tui.engine.errors import allowed
from hc_tui.engine.grammar import Grammar, Pick, Slot, Verb
from hc_tui.engine.orders import (
    Clear,
    Concede,
    End,
    Enter,
    Exchange,
    Fire,
    Move,
    Order,
    Place,
    Resolve,
    StandDown,
    Volley,
)
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.geometry.hexes import Direction
from hc_tui.rulesets.western_desert import air, artillery, combat, headquarters, movement, orders, set_up, umpire
from hc_tui.rulesets.western_desert.battle import Battle, Unit
from hc_tui.rulesets.western_desert.game import View
from hc_tui.rulesets.western_desert.routes import routes
from hc_tui.rulesets.western_desert.scenario import Edge
from hc_tui.rulesets.western_desert.staff import gunnery


def _verb(
    word: str,
    order: type[Order],
    key: str,
    label: str,
    *slots: Slot,
    when: Callable[[Battle], bool] | None = None,
    **traits: Any,
) -> Verb:
    def applies(view: View) -> bool:
        battle = view.battle
        if not (view.deciding and umpire.is_due(order, battle)):
            return False
        return when(battle) if when else bool(slots) or _is_legal(order(), battle)

    return Verb(word, order, key, label, applies, slots, **traits)


def _is_legal(order: Order, battle: Battle) -> bool:
    return allowed(umpire.check, order, battle)


def _own(battle: Battle) -> list[Unit]:
    return battle.on_map(battle.decider)


def _passing(check: Callable[[str, Battle], object]) -> Slot:
    return unit_slot("unit", lambda battle: (unit for unit in _own(battle) if allowed(check, unit.id, battle)))


def _legal_for(order: Callable[..., Order], name: str = "unit") -> Slot:
    """The deciding side's units that complete an order."""
    return unit_slot(
        name, lambda battle, *earlier: (u for u in _own(battle) if _is_legal(order(*earlier, u.id), battle))
    )


def _word(name: str, order: Callable[..., Order], words: Callable[[View], Iterable[str]]) -> Slot:
    def offers(view: View, *earlier: str) -> Iterable[str]:
        return (word for word in words(view) if _is_legal(order(*earlier, word), view.battle))

    return Slot(name, Pick.OPTION, offers, lambda view: tuple(words(view)))


def _reserves(battle: Battle) -> Iterable[Unit]:
    return (unit for unit in battle.in_reserve(battle.mover) if allowed(movement.reserve, unit.id, battle))


def _air_targets(battle: Battle) -> list[Cell]:
    return sorted(air.targets(battle))


def _beside(battle: Battle, _: str, at: Cell) -> Iterable[Cell]:
    return (near for near in hexes.neighbours(at) if near in battle.ground.terrain)


_DESTINATION = cell_slot("place", lambda battle, unit: routes(battle.units[unit], battle))

GRAMMAR: Grammar[View] = Grammar(
    _verb(
        "place",
        Place,
        "m",
        "Move this unit",
        unit_slot("unit", _own),
        cell_slot("place", lambda battle, _: set_up.free_sites(battle)),
        brief="move",
    ),
    _verb("move", Move, "m", "Move this unit", _passing(movement.able), _DESTINATION),
    _verb("group", orders.Group, "g", "Free its group, for one point", _passing(headquarters.group_of)),
    _verb(
        "fire",
        Fire,
        "f",
        "Fire: join an attack",
        unit_slot("unit", _own),
        unit_slot("target", lambda battle, firer: combat.targets(battle.units[firer], battle)),
    ),
    _verb("resolve", Resolve, "G", "Go: roll the attack"),
    _verb(
        "volley",
        Volley,
        "F",
        "Fire everything at one target",
        unit_slot("target", lambda battle: (battle.units[attack.target] for attack in gunnery.affordable(battle))),
        brief="fire all",
        by_staff=True,
    ),
    _verb("push", orders.Push, "P", "Roll for an action point", brief="roll for a point"),
    _verb("end", End, "e", "End the phase"),
    _verb(
        "face",
        orders.Face,
        "W",
        "Wheel to face",
        unit_slot("unit", _own),
        _word("direction", orders.Face, lambda _: Direction),
    ),
    _verb(
        "enter",
        Enter,
        "E",
        "Bring on a reserve",
        unit_slot("unit", _reserves, Pick.OPTION),
        evolve(_DESTINATION, remote=True),
        brief="reserves",
    ),
    _verb(
        "strike",
        orders.Strike,
        "a",
        "Call air support",
        evolve(cell_slot("place", _air_targets), aimed=True),
        when=lambda battle: allowed(air.check_available, battle),
        brief="air",
    ),
    _verb("dig", orders.Dig, "t", "Dig in", _passing(movement.digger), minor=True),
    _verb("clear", Clear, "c", "Clear these mines", _passing(movement.sweeper), brief="clear mines"),
    _verb(
        "smoke",
        orders.Smoke,
        "s",
        "Fire smoke",
        _passing(artillery.smoker),
        evolve(
            cell_slot("place", lambda battle, unit: artillery.smoke_targets(battle.units[unit], battle)), aimed=True
        ),
        cell_slot("beside", _beside, remote=True),
        minor=True,
    ),
    _verb("stand-down", StandDown, "w", "Withdraw from the attack", _legal_for(StandDown), minor=True),
    _verb("replace", orders.ReplaceHq, "r", "Replace a lost HQ", _legal_for(orders.ReplaceHq), brief="new HQ"),
    _verb(
        "transfer",
        orders.TransferHq,
        "A",
        "Hand its HQ to another unit",
        unit_slot("unit", lambda battle: (unit for unit in _own(battle) if unit.hq)),
        _legal_for(orders.TransferHq, "to"),
        minor=True,
    ),
    _verb(
        "exchange",
        Exchange,
        "T",
        "Exchange for another type",
        unit_slot("unit", lambda battle: (u for u in battle.units.values() if u.side is battle.mover), Pick.OPTION),
        _word("type", Exchange, lambda view: view.battle.scenario.units),
        when=lambda battle: battle.force(battle.mover).picks,
    ),
    _verb(
        "mine",
        orders.LayMines,
        "p",
        "Lay a minefield elsewhere",
        cell_slot("from", set_up.own_mines),
        cell_slot(
            "to",
            lambda battle, _: (at for at in set_up.free_sites(battle) if at not in battle.plan.objectives),
            remote=True,
        ),
        brief="mines",
    ),
    _verb("flank", orders.Flank, "E", "Choose the reserves' edge", _word("edge", orders.Flank, lambda _: Edge)),
    _verb(
        "retreat",
        orders.FallBack,
        "m",
        "Move this unit",
        cell_slot("place", lambda battle: battle.retreat.hexes),
        brief="fall back",
    ),
    _verb("advance", orders.FollowUp, "m", "Move this unit", _legal_for(orders.FollowUp)),
    _verb("concede", Concede, "C", "Concede the battle", minor=True, drastic=True),
)
