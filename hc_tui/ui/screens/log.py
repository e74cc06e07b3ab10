"""The whole log, with a cursor and a search."""

from collections.abc import Iterator
from itertools import count, islice

from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.engine.measures import in_units
from hc_tui.match.seat import Seat
from hc_tui.review.history import History
from hc_tui.ui.keys import Action
from hc_tui.ui.panes.log import log_rows
from hc_tui.ui.screen import PanelScreen, typed
from hc_tui.ui.screens.lookup import LookupScreen
from hc_tui.ui.services import AppServices
from hc_tui.ui.typesetter import Hint, Line

_LONGEST_QUERY = 40
_FAR = 10**9
_FINDS = {Action.STEP_BACK: 1, Action.PREVIOUS: 1, Action.STEP_ON: -1, Action.NEXT: -1}


class LogScreen(PanelScreen):
    """Rows are numbered from the newest and made as they are reached, so that a long war's log opens at once."""

    def __init__(self, app: AppServices, game: Seat | History, position: int | None = None) -> None:
        super().__init__(app)
        self._history = game.history() if isinstance(game, Seat) else game
        self._unread = newest_first(self._history, self._history.last if position is None else position)
        self._rows: list[tuple[int, Row]] = []
        self._cursor = self._bottom = 0
        self._query = self._notice = ""
        self._searching_from: int | None = None

    @property
    def typing(self) -> bool:
        return self._searching_from is not None

    def press(self, key: str) -> None:
        action, self._notice = self.typesetter.keys.action(key), ""
        if self._searching_from is not None:
            self._search(key, self._searching_from)
        elif action in (Action.BACK, Action.QUIT, Action.LOG):
            self.close()
        elif action is Action.RULES:
            self._query, self._searching_from = "", self._cursor
        elif action in (Action.THIS_RULE, Action.CONFIRM) and self._has(self._cursor):
            rule = self._rows[self._cursor][1].rule
            self.app.push_screen(LookupScreen(self.app, self._history.ruleset.id, rules=[rule]))
        elif action in _FINDS and self._query:
            self._find(self._cursor + _FINDS[action], _FINDS[action])
        else:
            wanted = _FAR - scrolled(_FAR - self._cursor, action, self.app.size.height - 4, _FAR)
            self._cursor = wanted if self._has(wanted) else max(0, len(self._rows) - 1)

    def arrange_panes(self, width: int, height: int) -> None:
        self.size_panel(width, height)

    def paint(self, width: int, height: int) -> list[Line]:
        typesetter, inner = self.typesetter, width - 4
        foot = typesetter.lines(self._foot(), inner)
        room = height - 2 - len(foot)
        self._bottom = max(min(self._bottom, self._cursor), self._cursor - room + 1)
        self._has(self._bottom + room)
        while sum(len(self._set(n, inner)) for n in range(self._bottom, self._cursor + 1) if self._has(n)) > room:
            self._bottom += 1
        numbers = range(self._bottom, min(self._bottom + room, len(self._rows)))
        lines = [line for n in reversed(numbers) for line in self._set(n, inner)][-room:]
        body = typesetter.padded(
            lines or typesetter.lines([row("Nothing has happened yet.", Ink.DIM)], inner), inner, room
        )
        return typesetter.framed(body + foot, width, self._title, typesetter.hints(self._hints(), inner))

    def _has(self, number: int) -> bool:
        self._rows += islice(self._unread, max(0, number + 1 - len(self._rows)))
        return 0 <= number < len(self._rows)

    def _search(self, key: str, origin: int) -> None:
        if key == "enter":
            self._searching_from = None
        elif key == "escape":
            self._query, self._cursor, self._searching_from = "", origin, None
        else:
            self._query, self._cursor = typed(self._query, key, _LONGEST_QUERY), origin
            self._find(origin, 1, both_ways=True)

    def _find(self, start: int, way: int, both_ways: bool = False) -> None:
        for number in count(start, way):
            if not self._has(number):
                break
            if self._matches(self._rows[number][1]):
                self._cursor = number
                return
        if both_ways:
            self._find(start, -way)
        else:
            self._notice = "no line has that" if self.typing else f"no {'earlier' if way > 0 else 'later'} line has it"

    def _matches(self, line: Row) -> bool:
        return self._query.casefold() in in_units(line.text, self.typesetter.metric).casefold()

    def _set(self, number: int, width: int) -> list[Line]:
        typesetter, line = self.typesetter, self._rows[number][1]
        mark = typesetter.text("* " if self._query and self._matches(line) else "  ", Ink.KEY)
        first, *rest = typesetter.wrapped(line, width - 2)
        lines = [[mark, *first], *(typesetter.blank(2) + part for part in rest)]
        return [typesetter.selected(part) for part in lines] if number == self._cursor else lines

    @property
    def _title(self) -> str:
        if not self._has(self._cursor):
            return "Log"
        when = self._history.when(self._rows[self._cursor][0])
        return f"Log: {f'battle {when.battle}, ' if len(self._history.battles) > 1 else ''}turn {when.turn}"

    def _foot(self) -> Iterator[Row]:
        if self._history.fault:
            yield row(self._history.fault, Ink.WARNING)
        if self._query or self.typing:
            caret, notice = Span("_" if self.typing else "", Ink.KEY), Span(f"  {self._notice}", Ink.WARNING)
            yield Row((Span("Search: ", Ink.DIM), Span(self._query, Ink.HEADING), caret, notice))

    def _hints(self) -> list[Hint]:
        name = self.typesetter.keys.name
        if self.typing:
            return [("Enter", "done"), ("Esc", "cancel")]
        finds = [(name(Action.STEP_BACK), "earlier"), (name(Action.STEP_ON), "later")]
        return [
            ("Up/Down", "line"),
            *(finds if self._query else [("PgUp/PgDn", "page")]),
            (name(Action.RULES), "search"),
            (name(Action.THIS_RULE), "its rule"),
            (name(Action.BACK), "close"),
        ]


def newest_first(history: History, position: int) -> Iterator[tuple[int, Row]]:
    """The log up to a position, each row with a position in its turn."""
    for turn in history.turns_until(position):
        for line in reversed(log_rows(history.events(turn), history.ruleset.presenter, history.side)):
            yield max(0, turn.start - 1), line


def scrolled(place: int, action: Action | None, page: int, last: int) -> int:
    """A place in a list after a key. Home, End, PgUp and PgDn are the keys of the four diagonals."""
    places: dict[Action | None, int] = {
        Action.NORTH: place - 1,
        Action.SOUTH: place + 1,
        Action.NORTH_EAST: place - page + 1,
        Action.SOUTH_EAST: place + page - 1,
        Action.NEXT_FORMATION: place + page - 1,
        Action.NORTH_WEST: 0,
        Action.SOUTH_WEST: last,
    }
    return max(0, min(places.get(action, place), last))
