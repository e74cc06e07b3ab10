"""Sheets to read, one after another. Any key that does not scroll goes on."""

from collections.abc import Callable, Sequence

from textual.timer import Timer

from hc_tui.catalog.loading import LoadedScenario
from hc_tui.display.rows import Sheet
from hc_tui.engine.errors import Refusal
from hc_tui.geometry.grid import Cell
from hc_tui.ui.keys import STEPS, Action
from hc_tui.ui.placing import clearest
from hc_tui.ui.screen import PAGE_WIDTH, PanelScreen, side_by_side
from hc_tui.ui.services import AppServices
from hc_tui.ui.typesetter import Line

_SCROLLS = {Action.NORTH: -1, Action.SOUTH: 1}
_WORTH_SHOWING = 11
_LEAST_MAP, _TWO_COLUMNS = 12, 2 * PAGE_WIDTH
_LEAST_COAST = 7
_FRAMES, _FRAME_SECONDS = 16, 0.09
_PAGES = {"pageup": -1, "pagedown": 1, "space": 1}


class ReaderScreen(PanelScreen):
    def __init__(
        self,
        app: AppServices,
        sheets: Sequence[Sheet],
        subject: str | LoadedScenario,
        from_end: bool = False,
        spared: Sequence[Cell] = (),
        debrief: Callable[[], None] | None = None,
    ) -> None:
        """It stands where it hides the fewest of the `spared` characters of the screen behind.

        The `subject` is the rule set or the scenario whose rule book it opens.
        """
        super().__init__(app)
        self._spared, self._debrief = spared, debrief
        self._sheets = list(sheets)
        self._subject = subject
        self._top = self._last_top if from_end else 0
        self._frames_left = 0
        self._timer: Timer | None = None

    def press(self, key: str) -> None:
        action = self.typesetter.keys.action(key)
        if self._frames_left:
            self._stop_front()
        elif key in _PAGES or action in _SCROLLS:
            step = _PAGES[key] * (self._room - 1) if key in _PAGES else _SCROLLS[action or Action.SOUTH]
            self._top = max(0, min(min(self._top, self._last_top) + step, self._last_top))
        elif action is Action.DEBRIEF and self._debrief:
            try:
                self._debrief()
            except Refusal as refusal:
                self.notice = refusal.reason
        elif action is Action.RULES:
            self._look_up(())
        elif action is Action.THIS_RULE:
            self._look_up(self._rules)
        elif action in (Action.BACK, Action.QUIT) or (len(self._sheets) == 1 and action not in STEPS):
            self.close()
        elif action not in STEPS:
            del self._sheets[0]
            self._top = 0
            self._move_front()

    def arrange_panes(self, width: int, height: int) -> None:
        if self._sheets[0].picture:
            self.size_panel(width, height)
            self.panel.styles.offset = (0, 0)
            return
        # Scraps of the screen behind a long sheet would only be clutter.
        needed = len(self._lines) + 2
        tall = height - 1 if needed > height - _WORTH_SHOWING else needed
        self.size_panel(PAGE_WIDTH, tall)
        across, down = max(0, width - PAGE_WIDTH), height - 1 - tall
        middle = Cell(across // 2, 1 + down // 2)
        corners = (Cell(x, y) for y in (1 + down, 1) for x in (across, 0))
        start = clearest((middle, *corners), PAGE_WIDTH, tall, self._spared)
        self.panel.styles.offset = (start.x - middle.x, start.y - middle.y)

    def paint(self, width: int, height: int) -> list[Line]:
        typesetter, top = self.typesetter, min(self._top, self._last_top)
        hints = [(typesetter.keys.name(Action.CONFIRM), "next page" if len(self._sheets) > 1 else "close")]
        if self._last_top:
            hints.append(("Up/Down", "more" if top < self._last_top else "back"))
        if self._debrief:
            hints.append((typesetter.keys.name(Action.DEBRIEF), "debrief"))
        if self._rules:
            hints.append((typesetter.keys.name(Action.THIS_RULE), "the rules for this"))
        hints.append((typesetter.keys.name(Action.RULES), "rules"))
        title, foot = self._sheets[0].title, typesetter.hints(hints, width - 4)
        lines = typesetter.framed(
            typesetter.padded(self._lines[top:], width - 4, self._text_height(height)), width, title, foot
        )
        if picture := self._sheets[0].picture:
            # Imported late, since most games have no such map.
            from hc_tui.ui.theatre import paint_theatre

            share = 1 - self._frames_left / _FRAMES
            lines[:0] = paint_theatre(typesetter, picture, width, height - len(lines), share)
        return lines

    def _text_height(self, height: int) -> int:
        """A map takes all that the text leaves. One with a front takes at least three fifths."""
        if not (picture := self._sheets[0].picture):
            return height - 2
        least = _LEAST_COAST if picture.front is None else max(_LEAST_MAP, height * 3 // 5)
        return max(0, min(len(self._lines), height - 2 - least))

    def _move_front(self) -> None:
        picture = self._sheets[0].picture
        if picture and picture.was is not None and self.app.pace and self.is_mounted:
            self._frames_left = _FRAMES
            self._timer = self.set_interval(_FRAME_SECONDS * self.app.pace, self._next_frame)

    def _next_frame(self) -> None:
        self._frames_left -= 1
        if self._frames_left <= 0:
            self._stop_front()
        self.redraw()

    def _stop_front(self) -> None:
        self._frames_left = 0
        if self._timer:
            self._timer.stop()

    def _look_up(self, rules: Sequence[str]) -> None:
        # Imported late, so that starting a game does not wait for the rule book.
        from hc_tui.ui.screens.lookup import LookupScreen

        self.app.push_screen(LookupScreen(self.app, self._subject, rules))

    @property
    def _rules(self) -> list[str]:
        """The rules of this sheet's rows, starting with those in view."""
        above: list[str] = []
        below: list[str] = []
        top, y = min(self._top, self._last_top), 0
        for row in self._sheets[0].rows:
            y += len(self.typesetter.wrapped(row, PAGE_WIDTH - 4))
            if row.rule:
                (below if y > top else above).append(row.rule)
        return below + above

    @property
    def _lines(self) -> list[Line]:
        typesetter, sheet, width = self.typesetter, self._sheets[0], PAGE_WIDTH - 4
        lines = typesetter.lines(sheet.rows, width)
        if not (sheet.picture and self.app.size.width >= _TWO_COLUMNS):
            return lines
        # The second column starts at the blank line that makes them most even.
        gaps = [y for y, line in enumerate(lines) if not any(segment.text.strip() for segment in line)]
        gap = min(gaps, key=lambda y: abs(2 * y - len(lines)), default=len(lines))
        return side_by_side(typesetter, lines[:gap], lines[gap + 1 :], (width, width), max(gap, len(lines) - gap - 1))

    @property
    def _room(self) -> int:
        return self._text_height(self.app.size.height - 1)

    @property
    def _last_top(self) -> int:
        return max(0, len(self._lines) - self._room)
