"""Finished games."""

from typing import TYPE_CHECKING

from hc_tui.ui.screens.base import KeyScreen

if TYPE_CHECKING:
    from hc_tui.ui.app import DesertApp


class RecordsScreen(KeyScreen):

    def press(self, key: str) -> None:
        self.desert.pop_screen()
