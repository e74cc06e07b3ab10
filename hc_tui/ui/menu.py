"""A list with one entry chosen."""

import sys
from collections.abc import Callable, Sequence

from attrs import frozen
from rich.cells import cell_len

from hc_tui.display.rows import Ink, Row
from hc_tui.ui.keys import Action, shown
from hc_tui.ui.typesetter import Line, Typesetter

_MOVES = {Action.NORTH: -1, Action.PREVIOUS: -1, Action.SOUTH: 1, Action.NEXT: 1}
_LEAPS = {"pageup": -10, "pagedown": 10, "home": -sys.maxsize, "end": sys.maxsize}


@frozen
class Entry:
    row: Row
    run: Callable[[], object]
    key: str = ""
    """A key that takes this entry at once."""


class Menu:
    def __init__(self, entries: Sequence[Entry], title: str = "") -> None:
        self.entries = entries
        self.title = title
        self.index = 0

    @property
    def width(self) -> int:
        return max(len(self.title) + 2, *(cell_len(entry.row.text) + 2 for entry in self.entries))

    def taken_by(self, key: str, action: Action | None) -> Entry | None:
        """Move the choice, or return the entry that this key takes."""
        if not self.entries:
            return None
        if action in _MOVES:
            self.index = (self.index + _MOVES[action]) % len(self.entries)
        elif key in _LEAPS:
            self.index = max(0, min(self.index + _LEAPS[key], len(self.entries) - 1))
        if action is Action.CONFIRM:
            return self.entries[self.index]
        return next((entry for entry in self.entries if entry.key in (key, shown(key))), None)

    def lines(self, typesetter: Typesetter, width: int, height: int) -> list[Line]:
        top = max(0, min(self.index - height // 2, len(self.entries) - height))
        lines = []
        for n, entry in enumerate(self.entries[top : top + height], top):
            more = (
                typesetter.arrows[0]
                if n == top > 0
                else typesetter.arrows[1]
                if n == top + height - 1 < len(self.entries) - 1
                else ""
            )
            line = [
                typesetter.text(" "),
                *typesetter.line(entry.row, width - 2),
                typesetter.text(more, Ink.KEY) if more else typesetter.text(" "),
            ]
            lines.append(typesetter.selected(line) if n == self.index else line)
        return lines
