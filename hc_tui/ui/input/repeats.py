"""Telling a key that is tapped again from one that is held down.

A terminal never says when a key comes up, so a second press is known for a tap only by the silence after it.
"""

import math
from enum import Enum, auto
from typing import NamedTuple

_TOGETHER_SECONDS = 0.01
"""Keys closer than this came over the link in one bunch, so their spacing tells nothing."""

_REPEAT_SECONDS = 0.11
"""Keyboards repeat faster than this, and fingers tap more slowly."""
_FIRST_REPEAT_SECONDS = 1.0
"""A held key has begun to repeat by now."""
_MOST_TAPS_IN_A_BUNCH = 4
_EVEN_SECONDS = 0.005
"""No finger keeps time as well as this."""


class Press(Enum):
    FIRST = auto()
    AGAIN = auto()
    """The same key, as soon as it comes, whether tapped or held."""
    TAPPED = auto()
    """An earlier AGAIN has proved to be a tap. A command obeys one kind or the other, never both."""


class Stroke(NamedTuple):
    key: str
    press: Press = Press.FIRST


class Repeats:
    """Call `settle` if nothing more has come by the `deadline`."""

    def __init__(self) -> None:
        self._key = ""
        self._heard = -math.inf
        self._held = False
        self._doubtful = 0
        """Presses that may yet prove to be taps."""
        self._silence = math.inf
        """The seconds before those came."""
        self._silences: list[float] = []
        """Before the first repeat, and before the last few."""

    @property
    def deadline(self) -> float:
        # On a poor link a held key comes in bunches, with a longer silence after a larger one.
        return self._heard + self._doubtful * _REPEAT_SECONDS if self._doubtful else math.inf

    @property
    def _is_slow_repeat(self) -> bool:
        """A keyboard that is set as slow as a finger is known, a few presses late, by a wait and an even beat."""
        wait, *beat = self._silences or [0]
        return len(beat) == 3 and max(beat) - min(beat) < _EVEN_SECONDS and _REPEAT_SECONDS < max(beat) < wait / 1.5

    def feed(self, key: str, count: int, now: float) -> list[Stroke]:
        """Take `count` presses of one key that came together."""
        silence, self._heard = now - self._heard, now
        strokes = []
        if key != self._key or (count == 1 and silence > _FIRST_REPEAT_SECONDS and not self._held):
            strokes = [*self.settle(), Stroke(key)]
            self._key, self._held, self._silences, count = key, False, [], count - 1
        else:
            self._silences = [*self._silences[:1], *self._silences[1:][-2:], silence]
        if self._doubtful and silence < _TOGETHER_SECONDS:
            self._doubtful += count
        else:
            self._held = self._held or bool(self._doubtful)
            self._doubtful, self._silence = count, silence
        if self._doubtful > _MOST_TAPS_IN_A_BUNCH or self._is_slow_repeat:
            self._held, self._doubtful = True, 0
        return strokes + [Stroke(key, Press.AGAIN)] * count

    def interrupt(self, now: float, still_held: bool) -> list[Stroke]:
        """Text has come in bulk. After a stall in the link, that may be nothing but repeats."""
        if still_held:
            self._held, self._doubtful, self._heard = True, 0, now
            return []
        taps, self._key = self.settle(), ""
        return taps

    def settle(self) -> list[Stroke]:
        taps, self._doubtful = self._doubtful, 0
        # The last repeats of a held key may have been delayed on the way.
        if not taps or (self._held and self._silence < (taps + 0.5) * _REPEAT_SECONDS):
            return []
        self._held = False
        return [Stroke(self._key, Press.TAPPED)] * taps
