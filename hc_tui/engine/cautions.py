"""Warnings before a disaster. A player who has gone on in spite of one is not given it again."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple


class Caution(NamedTuple):
    about: Hashable
    """What makes it the same warning, however it is worded."""
    text: str


class Cautioner:
    """One for each sitting at a game."""

    def __init__(self) -> None:
        self._overruled: set[Hashable] = set()
        self._pending: list[Caution] = []

    def question(self, cautions: Iterable[Caution], confirmation: str) -> str:
        """What to ask, if anything: the warnings that are new, and then the order's own question."""
        self._pending = [each for each in cautions if each.about not in self._overruled]
        if not self._pending:
            return confirmation
        return " ".join([*(each.text for each in self._pending), confirmation or "Go on?"])

    def overrule(self) -> None:
        """The player has said yes to the last question."""
        self._overruled.update(each.about for each in self._pending)
