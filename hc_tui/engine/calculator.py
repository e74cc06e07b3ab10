"""Working out odds away from any game, as a player at a real table would want to."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from hc_tui.display.rows import Row


class Term(NamedTuple):
    """One thing that the odds depend on, and the values to choose from."""

    label: str
    values: tuple[str, ...]
    start: int = 0
    """The place of the value that is offered first."""


class OddsCalculator(Protocol):
    @property
    def terms(self) -> Sequence[Term]: ...

    def result(self, chosen: Sequence[str]) -> Sequence[Row]:
        """The odds for a value of each term, with their reasons. Every combination has an answer."""
