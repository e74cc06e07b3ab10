"""Working out odds away from any game, as a player at a real table would want to."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

from hc_tui.display.rows import Row


class Term(NamedTuple):
    """One thing that the odds depend on, and the values to choose from."""

    label: str
    values: tuple[str, ...]
    start: int = 0
    """The place of the value that is offered first."""


class UnitFigures(NamedTuple):
    id: str
    name: str
    text: str
    """Its name and all its figures, as a sentence."""
    page: str
    """The page of the rule book that has its table."""


class Armoury(Protocol):
    """What the rules look-up answers from. Each text has 300 characters at most."""

    @property
    def units(self) -> Sequence[UnitFigures]: ...

    def shot(self, firer: str, target: str, circumstances: Collection[str], distance: int | None) -> str | None:
        """The odds in a sentence or two, or None if the rules have no fight between those two.

        The circumstances are keys of that table in the rule book's `names.toml`.
        """


class OddsCalculator(Armoury, Protocol):
    @property
    def terms(self) -> Sequence[Term]: ...

    def result(self, chosen: Sequence[str]) -> Sequence[Row]:
        """The odds for a value of each term, with their reasons. Every combination has an answer."""
