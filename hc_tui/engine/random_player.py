"""A player for any rule set, which builds its orders from the choices offered."""

from typing import Any

from hc_tui.engine.dice import Dice
from hc_tui.engine.grammar import Grammar

RANDOM = "random"


def random_order(grammar: Grammar[Any], view: object, dice: Dice) -> Any:
    # Drawing among verb-and-subject pairs, not verbs, keeps it from ending most phases at once.
    openings: list[tuple[str, ...]] = []
    for verb in grammar.verbs.values():
        if verb.by_staff or verb.drastic:
            continue
        choices = grammar.choices(view, [verb.word])
        openings += [(verb.word,)] if choices.complete else [(verb.word, word) for word in choices.words]
    words = list(dice.pick(openings))
    while len(words) <= len(grammar.verbs[words[0]].slots):
        words.append(dice.pick(grammar.choices(view, words).words))
    return grammar.read(view, words)
