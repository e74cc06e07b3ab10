"""Every order's words and key, and the values that each word may take."""

from collections.abc import Callable, Collection, Iterable

from attrs import evolve

from hc_tui.engine.errors import allowed
from hc_tui.engine.grammar import Grammar, Pick, Slot
from hc_tui.engine.keys import Key
from hc_tui.engine.orders import Answer, Concede, End, Fire, Group, Move, Resolve, Retreat, StandDown, Volley
from hc_tui.engine.verbs import VerbMaker
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.rules import umpire
from hc_tui.rulesets.afrika_korps.rules.formations import SUPPLY
from hc_tui.rulesets.afrika_korps.rules.kinds import MAN
from hc_tui.rulesets.afrika_korps.rules.mediterranean import actions
from hc_tui.rulesets.afrika_korps.rules.operations import orders as operations_umpire
from hc_tui.rulesets.afrika_korps.rules.orders import (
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
    FollowUp,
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
    Sail,
    Settle,
    Strike,
    Wait,
    Withdraw,
)
from hc_tui.rulesets.afrika_korps.rules.staff_tables import Action
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Campaign, Source, Way
from hc_tui.rulesets.afrika_korps.rules.state.operation import Operation
from hc_tui.rulesets.afrika_korps.rules.state.table import Table
from hc_tui.rulesets.afrika_korps.rules.state.war import View, War
from hc_tui.rulesets.afrika_korps.rules.strategic import loading, replacements, results
from hc_tui.rulesets.afrika_korps.rules.strategic import movement as strategic_movement
from hc_tui.rulesets.afrika_korps.rules.table import orders as table_umpire
from hc_tui.sides import Side

_STANDING, _ACTION, _ROUTES = "Standing order", "Staff action", "Routes"
_verb = VerbMaker[War](lambda view: view.war, umpire.is_due, umpire.check)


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
    pick: Pick = Pick.UNIT,
    known: Callable[[View], Collection[str]] = known_units,
) -> Slot:
    return Slot(name, pick, lambda view, *_: words(view), known)


def _option(name: str, words: Callable[[View], Collection[str]]) -> Slot:
    return _slot(name, words, Pick.OPTION, lambda view: words(view) if view.war.campaign or name == "task" else ())


def _places(view: View) -> dict[str, Cell]:
    layer = view.layer
    return {key: place.at for key, place in layer.theatre.places.items()} if isinstance(layer, Campaign) else {}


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

    return Slot("place", Pick.CELL, offers, places=_places)


def _retreats(view: View) -> Iterable[Cell]:
    campaign = _campaign(view)
    return campaign.theatre.sets.cells(results.retreats(results.retreater(campaign), campaign))


def _vacated(view: View, name: str) -> Iterable[Cell]:
    vacancy = _campaign(view).vacancy
    return vacancy.hexes if vacancy else ()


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
    _verb("move", Move, Key.MOVE, "Move this unit", _UNIT, _destinations(Move), exact=True),
    _verb("group", Group, Key.GROUP, "Move its group", _UNIT, _destinations(Group), exact=True),
    _verb("fire", Fire, Key.FIRE, "Fire, or join an attack", _UNIT, _slot("target", _foes)),
    _verb("engage", Engage, Key.GROUP, "Fire with its group", _UNIT, _slot("target", _foes), brief="group fire"),
    _verb(
        "volley",
        Volley,
        Key.FIRE_ALL,
        "Fire everything at one target",
        evolve(_slot("target", _foes), aimed=True),
        brief="fire all",
    ),
    _verb("resolve", Resolve, Key.ROLL, "Go: make the attack", brief="roll"),
    _verb("end", End, Key.END, "End the phase"),
    _verb("task", Detail, Key.TASK, "Give it a task", _UNIT, _option("task", _TASKS)),
    _verb(
        "tasks",
        DetailGroup,
        Key.STANDING,
        "Give its group a task",
        _UNIT,
        _option("task", _TASKS),
        brief="group task",
    ),
    _verb("load", Load, Key.ATTACH, "Load a ship", _option("ship", _ships), _option("cargo", _cargoes)),
    _verb("route", Reroute, Key.WHEEL, "Send a ship the other way", _option("ship", _ships), group=_ROUTES),
    _verb(
        "replace",
        Replace,
        Key.REPLACE,
        "Order replacements",
        _slot("unit", _short, pick=Pick.OPTION),
        Slot("item", Pick.OPTION, _wanted, lambda view: (replacements.ALL, MAN, *view.war.scenario.stands)),
        _option("source", lambda _: tuple(Source)),
    ),
    _verb(
        "cancel", Cancel, Key.WITHDRAW, "Cancel an order", _slot("unit", _listed, Pick.OPTION), brief="drop", minor=True
    ),
    _verb("fly", Fly, Key.AIR, "Fly a regiment in", _slot("unit", _listed, Pick.OPTION), brief="air lift"),
    _verb("escort", Escort, Key.SCREEN, "Fleet escort, on or off"),
    _verb("strike", Strike, Key.AIR, "Malta strike, on or off", brief="strike"),
    _verb("port", ChangePort, Key.WHEEL, "Land arrivals at the other port", group=_ROUTES, minor=True),
    _verb("sail", Sail, Key.ATTACH, "Sail to the other port", _slot("unit", _own), minor=True),
    _verb("destroy", Destroy, Key.WITHDRAW, "Destroy this supply", _slot("unit", _own), minor=True, drastic=True),
    _verb(
        "stand-down",
        StandDown,
        Key.WITHDRAW,
        "Take it out of the attack",
        _slot("unit", _in_attack),
        brief="drop",
        minor=True,
    ),
    _verb("settle", Settle, Key.ROLL, "Roll it off, or fight it out", _option("way", lambda _: (Way.ROLL, Way.FIGHT))),
    _verb("retreat", Retreat, Key.MOVE, "Move this unit", Slot("place", Pick.CELL, _retreats), brief="retreat"),
    _verb("lose", Lose, Key.WITHDRAW, "Give up this unit", _slot("unit", _own), brief="drop"),
    _verb(
        "follow-up",
        FollowUp,
        Key.MOVE,
        "Advance into the emptied hex",
        _UNIT,
        Slot("place", Pick.CELL, _vacated, remote=True),
        brief="advance",
    ),
    _verb(
        "answer",
        Answer,
        Key.STANDING,
        "Answer for every contact",
        _option("answer", lambda _: tuple(Way)),
        group=_STANDING,
        personal=True,
        minor=True,
    ),
    _verb(
        "delegate",
        Delegate,
        Key.STANDING,
        "Quartermaster: you or the staff",
        group=_STANDING,
        by_staff=True,
        minor=True,
    ),
    _verb("wait", Wait, Key.WAIT, "Go on until an enemy is seen", by_staff=True),
    _verb(
        "g1",
        Personnel,
        Key.ACTION,
        "G-1: personnel",
        _slot("unit", _listed, Pick.OPTION),
        group=_ACTION,
        brief="staff action",
    ),
    _verb(
        "g2",
        Intelligence,
        Key.ACTION,
        "G-2: intelligence",
        _option("action", lambda _: (Action.SPY, Action.RAID)),
        group=_ACTION,
        brief="staff action",
    ),
    _verb(
        "g3",
        Operate,
        Key.ACTION,
        "G-3: operations",
        _option("operation", lambda _: actions.OPERATIONS),
        evolve(_option("target", _objects), implied=True),
        group=_ACTION,
        brief="staff action",
    ),
    _verb(
        "g4",
        Logistics,
        Key.ACTION,
        "G-4: logistics",
        _option("target", lambda view: [actions.SUPPLY_WORD, *_listed(view)]),
        group=_ACTION,
        brief="staff action",
    ),
    _verb("play", PlayMarker, Key.MARKER, "Play a marker", _option("marker", _markers), brief="play marker"),
    _verb("discard", Discard, Key.WITHDRAW, "Put a marker back", _option("marker", _markers), brief="drop"),
    _verb("recall", Recall, Key.WITHDRAW, "Withdraw a unit", _slot("unit", _own, Pick.OPTION)),
    _verb(
        "aim",
        Aim,
        Key.FIRE,
        "Fire, or join an attack",
        _option("target", lambda view: view.war.scenario.mediterranean.malta),
        brief="fire",
    ),
    _verb("concede", Concede, Key.CONCEDE, "Concede the game", minor=True, drastic=True),
    _verb("withdraw", Withdraw, Key.WITHDRAW, "Withdraw, and give up the field", minor=True, drastic=True),
)
