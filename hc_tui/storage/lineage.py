"""Which journal entries led to a save.

A sitting is one opening of a game, and has a random id. Each batch of entries is marked with its sitting and its number
there, and a save knows how far each of its sittings got. Two copies of a game can part only in different sittings, so
this tells a game's own entries from another game's, and from those of another copy of itself.
"""

import secrets
from typing import NamedTuple

from attrs import frozen

from hc_tui.engine.serialization import Plain, exactly

SITTING_BYTES = 8
MOST_SITTINGS = 200
"""The latest are enough: a batch that comes before one of the game's own is its own too."""
_MOST_IN_A_SITTING = 1 << 31


class Mark(NamedTuple):
    sitting: bytes
    number: int
    """From 1."""


def new_sitting() -> bytes:
    return secrets.token_bytes(SITTING_BYTES)


@frozen
class Lineage:
    length: int = 0
    """Of the journal, in bytes."""
    unmarked: int = 0
    """How many of those were written in format 1, which had no marks."""
    sittings: tuple[Mark, ...] = ()
    """The last batch of each."""

    @classmethod
    def of(cls, snapshot: Plain) -> "Lineage":
        length = _count(snapshot["journal_length"])
        marks = snapshot.get("journal_sittings", [])[-MOST_SITTINGS:]
        sittings = tuple(Mark(exactly(sitting, bytes), _count(number)) for sitting, number in marks)
        if any(len(mark.sitting) != SITTING_BYTES or mark.number > _MOST_IN_A_SITTING for mark in sittings):
            raise ValueError(sittings)
        return cls(length, _count(snapshot.get("journal_unmarked", length)), sittings)

    def plain(self) -> Plain:
        return {"journal_length": self.length, "journal_unmarked": self.unmarked, "journal_sittings": self.sittings}

    @property
    def last(self) -> Mark | None:
        return self.sittings[-1] if self.sittings else None

    def place_of(self, mark: Mark) -> tuple[int, int] | None:
        """Later batches have greater places, and one that is not of this lineage has none."""
        for index, last in enumerate(self.sittings):
            if last.sitting == mark.sitting and mark.number <= last.number:
                return index, mark.number
        return None

    def includes(self, earlier: "Lineage") -> bool:
        """For two saves of one game, whether this one came by way of the other."""
        return self.place_of(earlier.last) is not None if earlier.last else earlier.length <= self.unmarked

    def extended(self, last: Mark, start: int, end: int) -> "Lineage":
        """With the batches up to `last`, which were written between these offsets."""
        earlier = [mark for mark in self.sittings if mark.sitting != last.sitting]
        return Lineage(end, min(self.unmarked, start), (*earlier[1 - MOST_SITTINGS :], last))


def _count(value: object) -> int:
    if type(value) is not int or value < 0:
        raise ValueError(value)
    return value
