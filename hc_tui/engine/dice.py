"""Dice that repeat on every machine and Python version."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")

SEED_LIMIT = 2**128


class Dice(ABC):
    count = 0
    """How many draws have been made."""

    @abstractmethod
    def below(self, limit: int) -> int:
        """A whole number from 0 up to, but not including, `limit`."""

    def roll(self, sides: int = 6) -> int:
        return self.below(sides) + 1

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def deal(self, items: Iterable[T], number: int) -> list[T]:
        """Draw without replacement, taking what is left if there are too few."""
        pack = list(items)
        return [pack.pop(self.below(len(pack))) for _ in range(min(number, len(pack)))]


class SeededDice(Dice):
    """Each draw is a keyed hash of the stream and the count, so only the count needs saving."""

    def __init__(self, seed: int, stream: str, count: int = 0) -> None:
        self._key = seed.to_bytes(16, "big")
        self._stream = stream
        self.count = count

    def below(self, limit: int) -> int:
        drawn = blake2b(f"{self._stream}:{self.count}".encode(), key=self._key, digest_size=16).digest()
        self.count += 1
        return int.from_bytes(drawn, "big") % limit


class OutOfDice(Exception):
    """A script had no roll left for a die of this many sides."""

    def __init__(self, sides: int) -> None:
        super().__init__(f"the script has no roll left for a d{sides}")
        self.sides = sides


class ScriptedDice(Dice):
    """Gives the rolls that it was given, each counted from 1. With none, it proves that an order rolls nothing."""

    def __init__(self, rolls: Iterable[int] = ()) -> None:
        self.rolls = list(rolls)

    def below(self, limit: int) -> int:
        if self.count == len(self.rolls):
            raise OutOfDice(limit)
        roll = self.rolls[self.count]
        if not 1 <= roll <= limit:
            raise ValueError(f"a d{limit} cannot roll {roll}")
        self.count += 1
        return roll - 1
