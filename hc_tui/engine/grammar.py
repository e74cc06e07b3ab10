"""Orders as words. A rule set lists its verbs; reading, spelling and offering choices follow from that list."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any, Generic, TypeVar

from attrs import astuple, frozen

from hc_tui.engine.errors import UnreadableOrder, unknown
from hc_tui.engine.keys import Key
from hc_tui.geometry.grid import Cell

V = TypeVar("V")


class Pick(StrEnum):
    """What the next word of an order names, which tells a screen how to ask for it."""

    VERB = "verb"
    UNIT = "unit"
    CELL = "cell"
    OPTION = "option"


@frozen
class Choices:
    """How an order can go on. No word here is a dead end; `complete` means that the order can be given as it is."""

    pick: Pick
    words: tuple[str, ...] = ()
    complete: bool = False


@frozen
class Slot:
    """One word after the verb.

    `offers(state, *earlier_values)` yields its values. The rule's check sifts those of the last slot, and an earlier
    value that leads nowhere is dropped. `known(state)` holds every word that means anything here, legal or not.
    """

    name: str
    pick: Pick
    offers: Callable[..., Iterable[str | Cell]]
    known: Callable[[Any], Collection[str]] | None = None
    check: Callable[[str, Any], object] | None = None
    """For a first slot: raises the Refusal that says why a known word is not offered."""
    exact: bool = False
    """All that it offers is legal, so nothing need be sifted."""
    remote: bool = False
    """Its places lie away from the unit, so the cursor starts on the nearest of them."""
    aimed: bool = False
    """Its place is usually an enemy's, so the cursor starts on one of those, and Tab goes to the next."""
    implied: bool = False
    """If it has only one word to offer, a screen takes that without a menu."""
    places: Callable[[Any], Mapping[str, Cell]] = lambda _: {}
    """The places that may be typed by name."""
    refuse: Callable[[Any, str], object] = lambda *_: None
    """Given the state and a word that is not known, it may raise a Refusal that says more than which is nearest."""

    def read(self, view: object, word: str) -> str | Cell:
        if self.pick is Pick.CELL:
            try:
                return Cell.read(word)
            except ValueError as error:
                if word in (places := self.places(view)):
                    return places[word]
                raise UnreadableOrder(
                    unknown("place", word, places) if places and word[:1].isalpha() else f"{error}."
                ) from None
        if self.known and word not in (known := self.known(view)):
            self.refuse(view, word)
            raise UnreadableOrder(unknown(self.name, word, known))
        return word


@frozen
class Verb:
    """One kind of order, as a player meets it. It is made from the order's rules and its control."""

    word: str
    order: type
    key: Key
    label: str
    applies: Callable[[Any], bool]
    slots: tuple[Slot, ...] = ()
    brief: str = ""
    """The label on the line of keys, if the word will not do."""
    group: str = ""
    """The title of a menu of verbs that share a key and are offered together."""
    minor: bool = False
    """It is offered in menus, but not on the line of keys."""
    by_staff: bool = False
    """The staff expands it into ordinary orders."""
    drastic: bool = False
    """It gives the game away, so the random player leaves it alone."""
    personal: bool = False
    """It says how a player likes to be asked, and the random player leaves that alone too."""

    @property
    def usage(self) -> str:
        return " ".join([self.word, *(slot.name.upper() for slot in self.slots)])


class Grammar(Generic[V]):
    def __init__(self, *verbs: Verb) -> None:
        self.verbs = {verb.word: verb for verb in verbs}
        self._by_order = {verb.order: verb for verb in verbs}

    def verb_of(self, order: object) -> Verb:
        return self._by_order[type(order)]

    def sharing_a_key_with(self, word: str) -> list[Verb]:
        """That verb comes first."""
        first = self.verbs[word]
        return [
            first,
            *(verb for verb in self.verbs.values() if verb.key and verb.key == first.key and verb is not first),
        ]

    def spell(self, order: Any) -> str:
        return " ".join([self.verb_of(order).word, *map(str, astuple(order, recurse=False))])

    def read(self, view: V, words: Sequence[str]) -> Any:
        """The order that these words spell, whether or not it is legal."""
        verb, values = self._begun(view, words)
        if len(values) < len(verb.slots):
            raise UnreadableOrder(f"That order is not complete: write '{verb.usage}'.")
        return verb.order(*values)

    def choices(self, view: V, partial: Sequence[str] = ()) -> Choices:
        if not partial:
            legal = (verb for verb in self.verbs.values() if verb.applies(view) and _completes(view, verb, ()))
            return Choices(Pick.VERB, tuple(verb.word for verb in legal))
        verb, values = self._begun(view, partial)
        legal_so_far = _is_offered(view, verb, values)
        if len(values) == len(verb.slots):
            return Choices(Pick.OPTION, complete=legal_so_far)
        slot = verb.slots[len(values)]
        offered = slot.offers(view, *values) if legal_so_far else ()
        return Choices(slot.pick, tuple(str(value) for value in offered if _completes(view, verb, (*values, value))))

    def can_begin(self, view: V, partial: Sequence[str]) -> bool:
        """Whether some legal order starts so. It is far cheaper than listing the choices."""
        verb, values = self._begun(view, partial)
        return _is_offered(view, verb, values) and _completes(view, verb, values)

    def _begun(self, view: V, words: Sequence[str]) -> tuple[Verb, tuple[str | Cell, ...]]:
        if not words:
            raise UnreadableOrder("An order starts with a verb.")
        first, *rest = (word.lower() for word in words)
        if first not in self.verbs:
            raise UnreadableOrder(unknown("order", first, self.verbs))
        verb = self.verbs[first]
        if len(rest) > len(verb.slots):
            raise UnreadableOrder(f"That order has too many words: write '{verb.usage}'.")
        return verb, tuple(slot.read(view, word) for slot, word in zip(verb.slots, rest, strict=False))


def _is_offered(view: object, verb: Verb, values: tuple[str | Cell, ...]) -> bool:
    return verb.applies(view) and all(
        value in verb.slots[place].offers(view, *values[:place]) for place, value in enumerate(values)
    )


def _completes(view: object, verb: Verb, values: tuple[str | Cell, ...]) -> bool:
    if len(values) == len(verb.slots):
        return True
    return any(_completes(view, verb, (*values, value)) for value in verb.slots[len(values)].offers(view, *values))
