"""Hands an order to the innermost layer, and opens and closes layers as it leaves them."""

from functools import partial
from typing import Any, Protocol

from attrs import evolve

from hc_tui.engine.decisions import Preview, Step
from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.events import Event
from hc_tui.engine.orders import Concede, End, Order, Resolve, Volley
from hc_tui.rulesets.afrika_korps.rules import game
from hc_tui.rulesets.afrika_korps.rules.events import Ending, GameEnded, Result, chained
from hc_tui.rulesets.afrika_korps.rules.handover import to_operations, to_table
from hc_tui.rulesets.afrika_korps.rules.mediterranean import umpire as mediterranean_umpire
from hc_tui.rulesets.afrika_korps.rules.operations import orders as operations_umpire
from hc_tui.rulesets.afrika_korps.rules.operations.events import OperationBegan
from hc_tui.rulesets.afrika_korps.rules.orders import Delegate, Intelligence, Settle, Wait, Withdraw
from hc_tui.rulesets.afrika_korps.rules.pages import Rule
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Campaign, Phase
from hc_tui.rulesets.afrika_korps.rules.state.operation import Operation
from hc_tui.rulesets.afrika_korps.rules.state.table import Table
from hc_tui.rulesets.afrika_korps.rules.state.war import War
from hc_tui.rulesets.afrika_korps.rules.strategic import umpire as strategic_umpire
from hc_tui.rulesets.afrika_korps.rules.strategic import victory
from hc_tui.rulesets.afrika_korps.rules.table import orders as table_umpire
from hc_tui.rulesets.afrika_korps.rules.table import standalone
from hc_tui.sides import Side


class Umpire(Protocol):
    """What each layer's `umpire` module has."""

    def due(self, layer: Any, /) -> tuple[type[Order], ...]: ...

    def check(self, order: Order, layer: Any, /) -> None: ...

    def preview(self, layer: Any, order: Order, /) -> Preview: ...

    def rule_on(self, layer: Any, order: Order, dice: Dice, /) -> tuple[Any, tuple[Event, ...]]: ...


_UMPIRES: dict[type, tuple[str, Umpire]] = {
    Campaign: ("campaign", strategic_umpire),
    Operation: ("operation", operations_umpire),
    Table: ("table", table_umpire),
}
_PLACES = {Campaign: "strategic map", Operation: "operations map", Table: "table"}
Ruling = tuple[War, tuple[Event, ...]]


def is_due(kind: type[Order], war: War) -> bool:
    return war.result is None and (kind is Concede or kind in _umpire_of(war)[1].due(war.layer))


def check_phase(kind: type[Order], war: War) -> None:
    if war.result:
        raise Refusal("The game is over.", Rule.ORDERS)
    if not is_due(kind, war):
        now = f"the {_PLACES[type(war.layer)]}: {game.phase_name(war.layer)}"
        raise Refusal(f"That order is for another phase. This is {now}.", Rule.ORDERS)


def check(order: Order, war: War) -> None:
    """A check reads only what the deciding side knows, so it gives the same answer on a view."""
    check_phase(type(order), war)
    _umpire_of(war)[1].check(order, war.layer)


def preview(war: War, order: Order) -> Preview:
    check(order, war)
    return _umpire_of(war)[1].preview(war.layer, order)


def apply(war: War, order: Order, dice: Dice) -> Step[War]:
    check(order, war)
    if isinstance(order, Concede):
        return resign(war, war.layer.decider)
    if isinstance(order, Wait | Delegate):
        raise Refusal("That order is for the staff to carry out.", Rule.ORDERS)
    name, umpire = _umpire_of(war)
    layer, events = umpire.rule_on(war.layer, order, dice)
    war, more = chained(
        evolve(war, **{name: layer}),
        _close_table,
        _close_operation,
        _open_operation,
        partial(_open_table, dice=dice),
        _finish,
    )
    declares = isinstance(order, Resolve | Volley) and isinstance(layer, Campaign)
    return Step(war, events + more, reveals=declares or isinstance(order, End | Withdraw | Settle | Intelligence))


def resign(war: War, side: Side) -> Step[War]:
    conceded = Result(side.enemy, side.enemy.sign * standalone.OUTRIGHT, Ending.CONCEDED)
    result = victory.outright(side.enemy, Ending.CONCEDED, war.campaign) if war.campaign else conceded
    return Step(evolve(war, result=result), (GameEnded(side, result),))


def _umpire_of(war: War) -> tuple[str, Umpire]:
    """With the field of the war that it rules on."""
    if war.campaign and war.campaign.phase is Phase.STAFF:
        return "campaign", mediterranean_umpire
    return _UMPIRES[type(war.layer)]


def _close_table(war: War) -> Ruling:
    if not (war.operation and war.table and war.table.is_over):
        return war, ()
    operation, events = to_table.closed(war.operation, war.table)
    return evolve(war, operation=operation, table=None), events


def _close_operation(war: War) -> Ruling:
    if not (war.campaign and war.operation and war.operation.winner):
        return war, ()
    campaign, events = to_operations.closed(war.campaign, war.operation)
    return evolve(war, campaign=campaign, operation=None, battle=war.battle + 1), events


def _open_operation(war: War) -> Ruling:
    if war.operation or not (war.campaign and war.campaign.contact) or war.campaign.contact.asked:
        return war, ()
    operation = to_operations.opened(war.campaign)
    return evolve(war, operation=operation, battle=war.battle + 1), (
        OperationBegan(operation.attacker, operation.name),
    )


def _open_table(war: War, dice: Dice) -> Ruling:
    if war.table or not (war.operation and war.operation.engaged):
        return war, ()
    return evolve(war, table=to_table.opened(war.operation, dice)), ()


def _finish(war: War) -> Ruling:
    result = (
        war.campaign.result
        if war.campaign
        else standalone.result(war.table)
        if war.table and war.table.is_over
        else None
    )
    return (evolve(war, result=result), (GameEnded(war.layer.decider, result),)) if result else (war, ())
