"""The steps by which the order in hand was built, so that Esc can take back just one."""

from typing import NamedTuple

from hc_tui.geometry.grid import Cell
from hc_tui.ui.game.order_builder import Words
from hc_tui.ui.menu import Menu


class Stage(NamedTuple):
    menu: Menu | None
    partial: Words
    cursor: Cell

    @property
    def is_idle(self) -> bool:
        return not (self.menu or self.partial)


class Trail:
    def __init__(self) -> None:
        self._stages: list[Stage] = []

    def note(self, before: Stage, after: Stage) -> None:
        """Take account of a key that was not Esc."""
        if before.is_idle or after.is_idle or (before.partial and before.partial[:1] != after.partial[:1]):
            self._stages.clear()
        elif (before.menu, before.partial) != (after.menu, after.partial):
            self._stages.append(before)

    def back(self) -> Stage | None:
        """The stage before this one, unless that was the bare map."""
        return self._stages.pop() if self._stages else None
