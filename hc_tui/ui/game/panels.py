"""The panels that open over the game. Most are imported only then, to keep start-up short."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hc_tui.display.rows import Sheet
from hc_tui.match.seat import Seat
from hc_tui.ui.game.order_builder import Desk

if TYPE_CHECKING:
    from hc_tui.ui.app import DesertApp


class Panels:
    def __init__(self, desert: "DesertApp", seat: Seat, desk: Desk) -> None:
        self._desert, self._seat, self._desk = desert, seat, desk

    def read(self, *sheets: Sheet) -> None:
        from hc_tui.ui.screens.reader import ReaderScreen

        self._desert.push_screen(ReaderScreen(self._desert, sheets, self._seat.ruleset.id))

    def briefing(self) -> None:
        self.read(*self._desk.presenter.briefing(self._desk.view, self._seat.viewer))

    def examine(self) -> None:
        self.read(self._desk.presenter.examine(self._desk.view, self._desk.cursor))

    def help(self) -> None:
        from hc_tui.ui.screens.help import help_sheets

        self.read(*help_sheets(self._seat.ruleset, self._desert.look.keys, self._desk.scene.side))

    def rules(self, rules: Sequence[str] = ()) -> None:
        from hc_tui.ui.screens.lookup import LookupScreen

        self._desert.push_screen(LookupScreen(self._desert, self._seat.ruleset.id, rules))

    def log(self) -> None:
        from hc_tui.ui.screens.log import LogScreen

        self._desert.push_screen(LogScreen(self._desert, self._seat))

    def last_turn(self) -> None:
        from hc_tui.ui.screens.replay import ReplayScreen

        self._desert.push_screen(ReplayScreen.of_last_turn(self._desert, self._seat))

    def report(self) -> None:
        from hc_tui.ui.screens.report import ReportScreen

        self._desert.push_screen(ReportScreen(self._desert, self._seat))

    def settings(self) -> None:
        from hc_tui.ui.screens.settings import SettingsScreen

        self._desert.push_screen(SettingsScreen(self._desert))
