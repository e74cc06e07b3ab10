"""What the rule sets share whose whole state is one battle of units."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, Generic, Protocol, TypeVar

from attrs import frozen

from hc_tui.engine.errors import ORDERS_RULE, Refusal, unknown
from hc_tui.engine.grammar import Pick, Slot
from hc_tui.geometry.grid import Cell
from hc_tui.sides import Side


class Battle(Protocol):
    @property
    def result(self) -> object: ...

    @property
    def decider(self) -> Side: ...


B = TypeVar("B", bound=Battle)
U = TypeVar("U")


@frozen
class BattleView(Generic[B]):
    side: Side | None
    battle: B

    @property
    def deciding(self) -> bool:
        return self.battle.result is None and self.side is self.battle.decider


def named(unit_id: str, units: Mapping[str, U]) -> U:
    if unit_id not in units:
        raise Refusal(unknown("unit", unit_id, units), ORDERS_RULE)
    return units[unit_id]


def unit_slot(name: str, units: Callable[..., Iterable[Any]], pick: Pick = Pick.UNIT) -> Slot:
    """`units` is given the battle, and the order's earlier values."""
    return Slot(
        name,
        pick,
        offers=lambda view, *earlier: (unit.id for unit in units(view.battle, *earlier)),
        known=lambda view: view.battle.units,
    )


def cell_slot(name: str, cells: Callable[..., Iterable[Cell]], remote: bool = False, aimed: bool = False) -> Slot:
    return Slot(name, Pick.CELL, lambda view, *earlier: cells(view.battle, *earlier), remote=remote, aimed=aimed)


def word_slot(name: str, words: Callable[[Any], Collection[str]]) -> Slot:
    return Slot(name, Pick.OPTION, lambda view, *_: words(view.battle), lambda view: words(view.battle))
