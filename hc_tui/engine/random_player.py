"""A player for any rule set, which builds its orders from the choices offered."""

from typing import Any

from hc_tui.engine.dice import Dice
from hc_tui.engine.grammar import Grammar, Verb
from hc_tui.geometry.grid import Cell

RANDOM = "random"

_Begun = tuple[Verb, tuple[str | Cell, ...]]
"""A verb, and values for its first few slots."""


def random_order(grammar: Grammar[Any], view: object, dice: Dice) -> Any:
    # Drawing among verb-and-subject pairs, not verbs, keeps it from ending most phases at once.
    openings: list[_Begun] = []
    for verb in grammar.verbs.values():
        if not (verb.by_staff or verb.drastic or verb.personal) and verb.applies(view):
            openings += _one_word_longer((verb, ()), view) if verb.slots else [(verb, ())]
    drawn = _drawn_from(openings, view, dice)
    assert drawn, "Every decision has a legal order."
    verb, values = drawn
    return grammar.read(view, [verb.word, *map(str, values)])


def _drawn_from(candidates: list[_Begun], view: object, dice: Dice) -> _Begun | None:
    """Drawing again after a dead end is as fair as weeding the dead ends out first, and far cheaper."""
    while candidates:
        verb, values = begun = candidates.pop(dice.below(len(candidates)))
        if len(values) == len(verb.slots):
            return begun
        if whole := _drawn_from(_one_word_longer(begun, view), view, dice):
            return whole
    return None


def _one_word_longer(begun: _Begun, view: object) -> list[_Begun]:
    verb, values = begun
    return [(verb, (*values, value)) for value in verb.slots[len(values)].offers(view, *values)]
