"""Errors whose message is written for the player."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import ParamSpec

from hc_tui.engine.text import inert

P = ParamSpec("P")
ORDERS_RULE = "orders"


class GameError(Exception):
    """Something went wrong that a line or two can explain."""


class BadInput(GameError):
    """The player asked for something that does not exist or cannot be read."""


class Refusal(GameError):
    """An order that the rules forbid. It changed nothing."""

    def __init__(self, reason: str, rule: str) -> None:
        super().__init__(reason, rule)
        self.reason = reason
        self.rule = rule

    def __str__(self) -> str:
        return self.reason


class UnreadableOrder(Refusal):
    """Words that spell no order."""

    def __init__(self, reason: str, rule: str = ORDERS_RULE) -> None:
        super().__init__(reason, rule)


def allowed(check: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> bool:
    """Whether a rule's check passes, so that choices are offered by the same code that refuses orders."""
    try:
        check(*args, **kwargs)
    except Refusal:
        return False
    return True


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    """Say that `word` names nothing, and which of `known` is nearest."""
    names = list(known)
    typed = word.lower()[:60]
    holding = [name for name in names if typed and typed in name]
    nearest = get_close_matches(typed, holding or names, n=1, cutoff=0)
    shown = inert(word[:60])
    if not nearest:
        return f"There is no {what} '{shown}'."
    likely = holding or get_close_matches(typed, nearest, cutoff=0.5)
    suggestion = f"Did you mean '{nearest[0]}'?" if likely else f"The nearest is '{nearest[0]}'."
    return f"There is no {what} '{shown}'. {suggestion}"
