"""The report."""

from typing import TYPE_CHECKING

from hc_tui.match.seat import Seat
from hc_tui.ui.screens.base import KeyScreen

if TYPE_CHECKING:
    from hc_tui.ui.app import DesertApp


class ReportScreen(KeyScreen):
    def __init__(self, desert: "DesertApp", seat: Seat) -> None:
        super().__init__(desert)

    def press(self, key: str) -> None:
        self.desert.pop_screen()
