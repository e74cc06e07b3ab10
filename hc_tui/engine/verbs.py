"""Making verbs that offer just what a rule set's umpire would allow."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, Protocol, TypeVar

from attrs import evolve, frozen

from hc_tui.engine.errors import allowed
from hc_tui.engine.grammar import Slot, Verb
from hc_tui.engine.keys import Key
from hc_tui.engine.orders import Order

S = TypeVar("S")


class View(Protocol):
    @property
    def deciding(self) -> bool: ...


@frozen
class VerbMaker(Generic[S]):
    state_of: Callable[[Any], S]
    """As much of the state as a view holds."""
    is_due: Callable[[type[Order], S], bool]
    check: Callable[[Order, S], object] | None = None
    """Raises a Refusal. Without it, every slot must offer only what is legal."""

    def __call__(
        self,
        word: str,
        order: type[Order],
        key: Key,
        label: str,
        *slots: Slot,
        when: Callable[[S], bool] = lambda _: True,
        exact: bool = False,
        **traits: Any,
    ) -> Verb:
        """The check sifts what the last slot offers, unless that is `exact` already."""

        def is_legal(view: View, *values: object) -> bool:
            return not self.check or allowed(self.check, order(*values), self.state_of(view))

        def applies(view: View) -> bool:
            state = self.state_of(view)
            return view.deciding and self.is_due(order, state) and when(state) and (bool(slots) or is_legal(view))

        def sifted(view: View, *earlier: object) -> Iterable[Any]:
            return (value for value in slots[-1].offers(view, *earlier) if is_legal(view, *earlier, value))

        is_sifted = self.check and slots and not exact
        offered = (*slots[:-1], evolve(slots[-1], offers=sifted)) if is_sifted else slots
        return Verb(word, order, key, label, applies, offered, **traits)
