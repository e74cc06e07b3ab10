"""Splitting a terminal's input into characters, whole escape sequences and marked pastes, however it arrives."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

ESC = "\x1b"
LONGEST_PASTE = 4096
"""Characters. The rest are dropped."""

_PASTE_START, _PASTE_END = f"{ESC}[200~", f"{ESC}[201~"
_WHOLE = re.compile(
    r"""\x1b(?:
          \[M[^\x00-\x1f]{3}                            # An X10 mouse report.
        | \[\[[@-~]                                     # The Linux console's function keys.
        | \[\d{1,3}\$                                   # rxvt's shifted keys.
        | \[(?![M\[])[ -?]{0,256}[@-~]                  # CSI.
        | O[0-?]{0,256}[ @-~]                           # SS3.
        | [\]P_^X][^\x00-\x1f]{0,256}(?:\x07|\x1b\\)    # A string, such as an answer about colours.
    )""",
    re.VERBOSE,
)
_KEY_BEGUN = re.compile(r"\x1b(?:\[M[^\x00-\x1f]{0,2}|\[\[|\[[ -?]{0,256}|O[0-?]{0,256})")
_STRING_BEGUN = re.compile(r"\x1b(?:[\]P_^X][^\x00-\x1f]{0,256}\x1b?)?")

_ESCAPE_SECONDS = 0.1
"""A lone Esc is known only by the silence after it."""
_LATE_SECONDS = 2.0
"""For this long, what was taken for an Esc may yet turn out to have begun a sequence."""
_DOUBT_SECONDS = 0.5
"""The wait for the rest of something that could as well be keys: Esc and then `]`, say."""
_STALL_SECONDS = 5.0
"""The wait for the rest of something that can only be a sequence or a paste."""


class Pasted(NamedTuple):
    text: str


Token = str | Pasted
"""A string is one character, or one sequence."""


class Splitter:
    """Call `give_up` if nothing more has come by the `deadline`."""

    def __init__(self) -> None:
        self._rest = ""
        self._pasted: str | None = None
        self._heard = -math.inf
        self._lone_escape = -math.inf
        self._escape_given = False
        """Whether the Esc at the head of `_rest` has been given as a key already."""

    @property
    def deadline(self) -> float:
        if self._pasted is not None:
            return self._heard + _STALL_SECONDS
        if not self._rest:
            return math.inf
        if self._rest == ESC:
            return self._heard + _ESCAPE_SECONDS
        return self._heard + (_DOUBT_SECONDS if self._may_be_keys else _STALL_SECONDS)

    def feed(self, text: str, now: float) -> list[Token]:
        # By itself, the first character of a tail is more likely the next key.
        patience = _LATE_SECONDS if len(text) > 1 else _DOUBT_SECONDS
        if now - self._lone_escape < patience and (_KEY_BEGUN.match(ESC + text) or _WHOLE.match(ESC + text)):
            self._rest, self._escape_given = ESC, True
        self._heard, self._lone_escape = now, -math.inf
        self._rest += text
        return list(self._tokens())

    def give_up(self) -> list[Token]:
        if self._pasted is not None:
            return [self._end_paste(self._rest, "")]
        if self._rest == ESC:
            self._lone_escape = self._heard
        may_be_keys = self._may_be_keys
        keys = self._take(len(self._rest), as_keys=True)
        return list(keys) if may_be_keys else []

    @property
    def _may_be_keys(self) -> bool:
        return not _KEY_BEGUN.fullmatch(self._rest) or (self._escape_given and self._rest[1:] in ("[", "O", "[["))

    def _tokens(self) -> Iterator[Token]:
        while self._rest:
            if self._pasted is not None:
                inside, ended, after = self._rest.partition(_PASTE_END)
                if not ended:
                    # The end mark may itself have been cut in two.
                    kept = -len(_PASTE_END)
                    self._pasted, self._rest = (self._pasted + inside[:kept])[:LONGEST_PASTE], inside[kept:]
                    return
                yield self._end_paste(inside, after)
            elif found := _WHOLE.match(self._rest):
                if (sequence := self._take(found.end())) == _PASTE_START:
                    self._pasted = ""
                else:
                    yield sequence
            elif _KEY_BEGUN.fullmatch(self._rest) or _STRING_BEGUN.fullmatch(self._rest):
                return
            elif (found := _KEY_BEGUN.match(self._rest)) and found.end() > 2:
                # It was broken off by a key that no sequence holds.
                self._take(found.end())
            else:
                next_escape = self._rest.find(ESC, 1)
                yield from self._take(next_escape if next_escape > 0 else len(self._rest), as_keys=True)

    def _take(self, length: int, as_keys: bool = False) -> str:
        start = 1 if as_keys and self._escape_given else 0
        taken, self._rest, self._escape_given = self._rest[start:length], self._rest[length:], False
        return taken

    def _end_paste(self, last: str, after: str) -> Pasted:
        pasted = Pasted(f"{self._pasted}{last}"[:LONGEST_PASTE])
        self._pasted, self._rest = None, after
        return pasted
