"""A game watched again."""

from typing import TYPE_CHECKING

from hc_tui.match.seat import Seat
from hc_tui.ui.screens.base import KeyScreen

if TYPE_CHECKING:
    from hc_tui.ui.app import DesertApp


class ReplayScreen(KeyScreen):
    @classmethod
    def of_last_turn(cls, desert: "DesertApp", seat: Seat) -> "ReplayScreen":
        return cls(desert)

    def press(self, key: str) -> None:
        self.desert.pop_screen()
