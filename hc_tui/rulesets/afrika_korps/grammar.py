"""Every order's words and key, and the values that each word may take."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from attrs import evolve

from hc_tui.engine.errors import allowed
from hc_tui.engine.grammar import Grammar, Pick, Slot, Verb
from hc_tui.engine.orders import Answer, Concede, End, Fire, Move, Order, Resolve, StandDown, Volley
from hc_tui.engine.sides import Side
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps import umpire
from hc_tui.rulesets.afrika_korps.kinds import MAN
from hc_tui.rulesets.afrika_korps.mediterranean import actions
from hc_tui.rulesets.afrika_korps.mediterranean.sheets import Action
from hc_tui.rulesets.afrika_korps.operations import umpire as operations_umpire
from hc_tui.rulesets.afrika_korps.operations.operation import Operation
from hc_tui.rulesets.afrika_korps.orders import (
    Advance,
    Aim,
    Cancel,
    ChangePort,
    Delegate,
    Destroy,
    Detail,
    DetailGroup,
    Discard,
    Engage,
    Escort,
    Fly,
    Group,
    Intelligence,
    Load,
    Logistics,
    Lose,
    Operate,
    Personnel,
    PlayMarker,
    Recall,
    Replace,
    Reroute,
    Retreat,
    Sail,
    Settle,
    Strike,
    Wait,
    Withdraw,
)
from hc_tui.rulesets.afrika_korps.strategic import loading, replacements, results
from hc_tui.rulesets.afrika_korps.strategic import movement as strategic_movement
from hc_tui.rulesets.afrika_korps.strategic.campaign import Campaign, Source, Way
from hc_tui.rulesets.afrika_korps.strategic.formations import SUPPLY
from hc_tui.rulesets.afrika_korps.table import umpire as table_umpire
from hc_tui.rulesets.afrika_korps.table.field import Table
from hc_tui.rulesets.afrika_korps.war import View

_STANDING, _ACTION = "Standing order", "Staff action"


def _verb(word: str, order: type[Order], key: str, label: str, *slots: Slot, **traits: Any) -> Verb:
    def applies(view: View) -> bool:
        return view.deciding and umpire.is_due(order, view.war) and (bool(slots) or _is_legal(order(), view))

    return Verb(word, order, key, label, applies, slots, **traits)


def _is_legal(order: Order, view: View) -> bool:
    return allowed(umpire.check, order, view.war)


def known_units(view: View) -> Collection[str]:
    layer = view.layer
    return (
        layer.units if isinstance(layer, Campaign) else layer.forces if isinstance(layer, Operation) else layer.stands
    )


def _present(view: View, side: Side) -> list[str]:
    layer = view.layer
    if isinstance(layer, Campaign):
        return [unit.id for stack in layer.stacks.values() for unit in stack if unit.side is side]
    return [each.id for each in (layer.army(side) if isinstance(layer, Operation) else layer.armies[side])]


def _own(view: View) -> list[str]:
    return _present(view, view.layer.decider)


def _foes(view: View) -> list[str]:
    return _present(view, view.layer.decider.enemy)


def _listed(view: View) -> list[str]:
    """The mover's combat units, on the map or not."""
    campaign = _campaign(view)
    return [unit.id for unit in campaign.units.values() if unit.side is campaign.mover and unit.fights]


def _campaign(view: View) -> Campaign:
    assert view.war.campaign
    return view.war.campaign


def _slot(
    name: str,
    words: Callable[[View], Iterable[str]],
    order: Callable[..., Order] | None = None,
    pick: Pick = Pick.UNIT,
    known: Callable[[View], Collection[str]] = known_units,
) -> Slot:
    """With an `order`, it is that order's last word, and only legal ones are offered."""

    def offers(view: View, *earlier: object) -> Iterable[str]:
        return (word for word in words(view) if not order or _is_legal(order(*earlier, word), view))

    return Slot(name, pick, offers, known)


def _option(name: str, words: Callable[[View], Collection[str]], order: Callable[..., Order] | None = None) -> Slot:
    return _slot(
        name, words, order, Pick.OPTION, lambda view: words(view) if view.war.campaign or name == "task" else ()
    )


def _destinations(order: type[Move | Group]) -> Slot:
    def offers(view: View, name: str) -> Iterable[Cell]:
        layer, war = view.layer, view.war
        if isinstance(layer, Operation):
            return operations_umpire.places(layer)
        if isinstance(layer, Table):
            return table_umpire.places(layer).cells() if allowed(table_umpire.mover, name, layer) else ()
        asked = order(name, Cell(0, 0))
        if not allowed(strategic_movement.party_of, asked, layer):
            return ()
        return war.scenario.theatre.sets.cells(
            strategic_movement.destinations(strategic_movement.party_of(asked, layer), layer)
        )

    return Slot("place", Pick.CELL, offers)


def _retreats(view: View) -> Iterable[Cell]:
    campaign = _campaign(view)
    return campaign.theatre.sets.cells(results.retreats(results.retreater(campaign), campaign))


def _vacated(view: View, name: str) -> Iterable[Cell]:
    vacancy = _campaign(view).vacancy
    return (at for at in vacancy.hexes if _is_legal(Advance(name, at), view)) if vacancy else ()


def _ships(view: View) -> list[str]:
    return [str(number + 1) for number in range(_campaign(view).lifeline.ships)]


def _cargoes(view: View) -> list[str]:
    return [SUPPLY, *_listed(view), loading.EMPTY]


def _objects(view: View) -> list[str]:
    return [actions.CONVOY_WORD, actions.MALTA_WORD, actions.DIVISION_WORD, *_listed(view)]


def _markers(view: View) -> Collection[str]:
    return view.war.scenario.mediterranean.markers


def _short(view: View) -> Iterable[str]:
    campaign = _campaign(view)
    return (name for name in _listed(view) if replacements.shortfall(campaign.units[name], campaign))


def _wanted(view: View, name: str) -> Iterable[str]:
    return (replacements.ALL, *replacements.shortfall(_campaign(view).units[name], _campaign(view)))


def _in_attack(view: View) -> Iterable[str]:
    return (*attack.attackers, *attack.defenders) if (attack := _campaign(view).attack) else ()


_UNIT, _TASKS = _slot("unit", _own), lambda _: table_umpire.TASKS

GRAMMAR: Grammar[View] = Grammar(
    _verb("move", Move, "m", "Move this unit", _UNIT, _destinations(Move)),
    _verb("group", Group, "g", "Move its group", _UNIT, _destinations(Group)),
    _verb("fire", Fire, "f", "Fire, or join an attack", _UNIT, _slot("target", _foes, Fire)),
    _verb("engage", Engage, "g", "Fire with its group", _UNIT, _slot("target", _foes, Engage), brief="group fire"),
    _verb(
        "volley",
        Volley,
        "F",
        "Fire everything at one target",
        evolve(_slot("target", _foes, Volley), aimed=True),
        brief="fire all",
    ),
    _verb("resolve", Resolve, "G", "Go: make the attack", brief="roll"),
    _verb("end", End, "e", "End the phase"),
    _verb("task", Detail, "t", "Give it a task", _UNIT, _option("task", _TASKS, Detail)),
    _verb(
        "tasks",
        DetailGroup,
        "T",
        "Give its group a task",
        _UNIT,
        _option("task", _TASKS, DetailGroup),
        brief="group task",
    ),
    _verb("load", Load, "p", "Load a ship", _option("ship", _ships), _option("cargo", _cargoes, Load)),
    _verb("route", Reroute, "W", "Send a ship the other way", _option("ship", _ships, Reroute)),
    _verb(
        "replace",
        Replace,
        "r",
        "Order replacements",
        _slot("unit", _short, pick=Pick.OPTION),
        Slot("item", Pick.OPTION, _wanted, lambda view: (replacements.ALL, MAN, *view.war.scenario.stands)),
        _option("source", lambda _: tuple(Source), Replace),
    ),
    _verb(
        "cancel", Cancel, "w", "Cancel an order", _slot("unit", _listed, Cancel, Pick.OPTION), brief="drop", minor=True
    ),
    _verb("fly", Fly, "a", "Fly a regiment in", _slot("unit", _listed, Fly, Pick.OPTION), brief="air lift"),
    _verb("escort", Escort, "E", "Fleet escort, on or off"),
    _verb("strike", Strike, "E", "Malta strike, on or off", brief="strike"),
    _verb("port", ChangePort, "P", "Land arrivals at the other port", minor=True),
    _verb("sail", Sail, "s", "Sail to the other port", _slot("unit", _own, Sail), minor=True),
    _verb("destroy", Destroy, "X", "Destroy this supply", _slot("unit", _own, Destroy), minor=True, drastic=True),
    _verb(
        "stand-down",
        StandDown,
        "w",
        "Take it out of the attack",
        _slot("unit", _in_attack, StandDown),
        brief="drop",
        minor=True,
    ),
    _verb(
        "settle", Settle, "G", "Roll it off, or fight it out", _option("way", lambda _: (Way.ROLL, Way.FIGHT), Settle)
    ),
    _verb("retreat", Retreat, "m", "Move this unit", Slot("place", Pick.CELL, _retreats), brief="retreat"),
    _verb("lose", Lose, "w", "Give up this unit", _slot("unit", _own, Lose), brief="drop"),
    _verb(
        "advance", Advance, "A", "Advance into the emptied hex", _UNIT, Slot("place", Pick.CELL, _vacated, remote=True)
    ),
    _verb(
        "answer",
        Answer,
        "o",
        "Answer for every contact",
        _option("answer", lambda _: tuple(Way), Answer),
        group=_STANDING,
        personal=True,
        minor=True,
    ),
    _verb("delegate", Delegate, "o", "Quartermaster: you or the staff", group=_STANDING, by_staff=True, minor=True),
    _verb("wait", Wait, "o", "Go on until an enemy is seen", group=_STANDING, by_staff=True),
    _verb(
        "g1",
        Personnel,
        "A",
        "G-1: personnel",
        _slot("unit", _listed, Personnel, Pick.OPTION),
        group=_ACTION,
        brief="staff action",
    ),
    _verb(
        "g2",
        Intelligence,
        "A",
        "G-2: intelligence",
        _option("action", lambda _: (Action.SPY, Action.RAID), Intelligence),
        group=_ACTION,
        brief="staff action",
    ),
    _verb(
        "g3",
        Operate,
        "A",
        "G-3: operations",
        _option("operation", lambda _: actions.OPERATIONS),
        evolve(_option("target", _objects, Operate), implied=True),
        group=_ACTION,
        brief="staff action",
    ),
    _verb(
        "g4",
        Logistics,
        "A",
        "G-4: logistics",
        _option("target", lambda view: [actions.SUPPLY_WORD, *_listed(view)], Logistics),
        group=_ACTION,
        brief="staff action",
    ),
    _verb("play", PlayMarker, "P", "Play a marker", _option("marker", _markers, PlayMarker), brief="play marker"),
    _verb("discard", Discard, "w", "Put a marker back", _option("marker", _markers, Discard), brief="drop"),
    _verb("recall", Recall, "r", "Withdraw a unit", _slot("unit", _own, Recall, Pick.OPTION)),
    _verb(
        "aim",
        Aim,
        "f",
        "Fire, or join an attack",
        _option("target", lambda view: view.war.scenario.mediterranean.malta, Aim),
        brief="fire",
    ),
    _verb("concede", Concede, "C", "Concede the game", minor=True, drastic=True),
    _verb("withdraw", Withdraw, "X", "Withdraw, and give up the field", minor=True, drastic=True),
)
