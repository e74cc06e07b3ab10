"""Two things that tomllib does not tell: how deep a file goes before it is parsed, and the line of each key."""

import re
from collections import Counter, deque
from collections.abc import Iterator
from typing import NamedTuple

from hc_tui.engine.text import folded
from hc_tui.engine.validation import Place

# A string that is never closed runs to the end, so that no input is scanned twice.
_TOKEN = re.compile(
    r"""
      \"\"\"(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z) | '''.*?(?:'{3,5}|\Z)
    | "(?:\\.|[^"\\\n])*+"? | '[^'\n]*+'?
    | \#[^\n]* | [^\s"'\#\[\]{},=.]+ | \S | \n
    """,
    re.VERBOSE | re.DOTALL,
)


class _Token(NamedTuple):
    text: str
    line: int


def too_deep(text: str, limit: int) -> int | None:
    """The first line with more open brackets, or more parts to a dotted key, than the limit."""
    brackets = dots = 0
    for token, line in _tokens(text):
        brackets = max(0, brackets + (token in "[{") - (token in "]}"))
        dots = 0 if token in "\n,=" else dots + (token == ".")
        if max(brackets, dots + 1) > limit:
            return line
    return None


def last_line(text: str) -> int | None:
    """Where the last word starts. If a quote is never closed, that is where it opens."""
    return max((token.line for token in _tokens(text) if token.text != "\n"), default=None)


def lines_of(text: str) -> dict[Place, int]:
    """The line on which each value of a sound file starts. Keys are folded."""
    return _Surveyor(text).lines


def _tokens(text: str) -> Iterator[_Token]:
    line = 1
    for found in _TOKEN.finditer(text):
        if not found[0].startswith("#"):
            yield _Token(found[0], line)
        line += found[0].count("\n")


class _Surveyor:
    def __init__(self, text: str) -> None:
        self.lines: dict[Place, int] = {}
        self._tokens = deque(_tokens(text + "\n"))
        self._rows: Counter[Place] = Counter()
        table: Place = ()
        while self._next_after("\n"):
            if self._tokens[0].text == "[":
                table = self._header()
            else:
                self._value(self._key(table))

    def _header(self) -> Place:
        self._tokens.popleft()
        is_row = self._tokens[0].text == "["
        self._next_after("[")
        line, place = self._tokens[0].line, self._key(())
        self._next_after("]")
        if is_row:
            self._rows[place] += 1
            place = (*place, self._rows[place] - 1)
        self.lines[place] = line
        return place

    def _key(self, place: Place) -> Place:
        """Read up to the = or ] that ends it."""
        while (token := self._tokens.popleft()).text not in "=]":
            if token.text != ".":
                # Within a [[table]], a key belongs to its latest row.
                place = (*place, self._rows[place] - 1) if place in self._rows else place
                place = (*place, folded(token.text.strip("\"'")))
                self.lines.setdefault(place, token.line)
        return place

    def _value(self, place: Place) -> None:
        text, line = self._tokens.popleft()
        # TOML drops a line break that comes straight after the opening quotes.
        self.lines[place] = line + (text[3:4] == "\n")
        number = 0
        while text in ("[", "{") and self._next_after("\n,") not in "]}":
            self._value((*place, number) if text == "[" else self._key(place))
            number += 1
        if text in ("[", "{"):
            self._tokens.popleft()
        while self._tokens[0].text not in "\n,]}":
            self._tokens.popleft()

    def _next_after(self, skipped: str) -> str:
        while self._tokens and self._tokens[0].text in skipped:
            self._tokens.popleft()
        return self._tokens[0].text if self._tokens else ""
