"""The after-action report, and the dice page beside it."""

from collections.abc import Sequence
from functools import cache, partial

from hc_tui.match.seat import Seat
from hc_tui.review.dice_stats import dice_sheet
from hc_tui.review.history import History
from hc_tui.review.report import WIDTH, report_sheet
from hc_tui.ui.keys import Action
from hc_tui.ui.screen import PanelScreen
from hc_tui.ui.screens.log import scrolled
from hc_tui.ui.services import AppServices
from hc_tui.ui.typesetter import Line

_PAGES = ("report", "dice")
_TURNS_PAGE = (Action.NEXT, Action.PREVIOUS, Action.EAST, Action.WEST)


class ReportScreen(PanelScreen):
    def __init__(self, app: AppServices, game: Seat | History) -> None:
        super().__init__(app)
        history = game.history() if isinstance(game, Seat) else game
        # The dice of a whole war take a while to count, so a page is made when it is first turned to.
        self._sheets = [cache(partial(make, history)) for make in (report_sheet, dice_sheet)]
        self._page = 0
        self._top = 0

    def press(self, key: str) -> None:
        action = self.typesetter.keys.action(key)
        if action in (Action.BACK, Action.QUIT, Action.CONFIRM, Action.REPORT):
            self.close()
        elif action in _TURNS_PAGE:
            self._page, self._top = 1 - self._page, 0
        else:
            room = self.app.size.height - 3
            last = max(0, len(self._lines) - room)
            self._top = scrolled(min(self._top, last), action, room, last)

    def arrange_panes(self, width: int, height: int) -> None:
        self.size_panel(width, height)

    def paint(self, width: int, height: int) -> list[Line]:
        typesetter, name, lines = self.typesetter, self.typesetter.keys.name, self._lines
        last = max(0, len(lines) - height + 2)
        top, margin = min(self._top, last), typesetter.blank((width - 4 - WIDTH) // 2)
        scroll = [("Up/Down", "more" if top < last else "back"), ("PgUp/PgDn", "page")] if last else []
        hints = [*scroll, (name(Action.NEXT), _PAGES[1 - self._page]), (name(Action.BACK), "close")]
        shown = typesetter.padded([margin + line for line in lines[top : top + height]], width - 4, height - 2)
        return typesetter.framed(shown, width, self._sheets[self._page]().title, typesetter.hints(hints, width - 4))

    @property
    def _lines(self) -> Sequence[Line]:
        return self.typesetter.lines(self._sheets[self._page]().rows, WIDTH)
