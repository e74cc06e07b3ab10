"""An order, declared once beside its rule: how it is spelt, when it is due, and what checks it and carries it out."""

from collections.abc import Callable, Collection, Hashable, Sequence
from enum import Enum, auto
from types import ModuleType
from typing import Any, Generic, TypeVar

from attrs import field, frozen

from hc_tui.engine.decisions import Advice, Preview
from hc_tui.engine.dice import Dice
from hc_tui.engine.events import Event
from hc_tui.engine.grammar import Slot
from hc_tui.engine.orders import Order

OrderT = TypeVar("OrderT", bound=Order)
S = TypeVar("S")

Ruling = tuple[S, tuple[Event, ...]]
"""What a rule gives: the state after it, and what happened."""


class Sequel(Enum):
    """What follows an order's own effect. The rule set's `Umpire.follow` acts on it."""

    USUAL = auto()
    NOTHING = auto()
    """It only changes a plan."""
    END_OF_PHASE = auto()


@frozen(eq=False)
class OrderRule(Generic[OrderT, S]):
    """`order` has a field for each slot. Several rules may share an order and its word, if their phases differ."""

    order: type[OrderT]
    word: str = field(kw_only=True)
    phases: Collection[Hashable] = field(kw_only=True)
    slots: Sequence[Slot] = ()
    check: Callable[[OrderT, S], object] | None = None
    """Raises a Refusal, knowing only what the side does. Without one, `apply` and `preview` must refuse.

    An order with no slots is offered without being tried, so if it can be refused it needs this, or `when`.
    """
    apply: Callable[[S, OrderT, Dice], Ruling[S]] | None = None
    expand: Callable[[Any, Any, OrderT, Dice], Advice[Order, Any]] | None = None
    """In place of `apply`, for an order to the staff: from the view and the notes, the plain orders for it."""
    preview: Callable[[OrderT, S], Preview] | None = None
    """Its odds, if it rolls."""
    when: Callable[[S], bool] | None = None
    """It is offered only if this holds."""
    subject: Callable[[Any], S] | None = None
    """The part of the state that it rules on, if that is not the umpire's usual one."""
    sequel: Sequel = Sequel.USUAL
    reveals: Callable[[OrderT, Any, Any], bool] | None = None
    """From the whole states before and after: whether it found something out, and so cannot be undone."""
    drastic: bool = False
    """It gives something away for good, so a screen asks gravely and the random player leaves it alone."""
    personal: bool = False
    """It says how a player likes to be asked, and the random player leaves that alone too."""


def always(*_: object) -> bool:
    return True


def rules_in(*modules: ModuleType) -> tuple[OrderRule[Any, Any], ...]:
    """Every rule that these modules declare, so that no list of orders has to be kept."""
    values = (value for module in modules for value in vars(module).values())
    return tuple(dict.fromkeys(value for value in values if isinstance(value, OrderRule)))
