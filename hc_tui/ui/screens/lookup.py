"""The rules look-up: search as you type."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from hc_tui.engine.display import Ink, Row, Span, row
from hc_tui.rulebook.book import Page, open_book
from hc_tui.ui.keys import Action
from hc_tui.ui.look import Line
from hc_tui.ui.menu import Entry, Menu
from hc_tui.ui.screens.base import PanelScreen, typed

if TYPE_CHECKING:
    from hc_tui.ui.app import DesertApp

_WIDEST, _TALLEST = 100, 34
_PAGE_LEAST = 56
_LONGEST_QUERY = 40
_LIST_KEYS = {"up": Action.NORTH, "shift+tab": Action.NORTH, "down": Action.SOUTH, "tab": Action.SOUTH}


class LookupScreen(PanelScreen):
    def __init__(self, desert: "DesertApp", ruleset: str, rules: Sequence[str] = ()) -> None:
        super().__init__(desert)
        self._book = open_book(ruleset)
        self._query = ""
        self._pages: list[Page] = []
        self._menu = Menu([])
        self._top = 0
        first = [page for rule in dict.fromkeys(rules) for page in self._book.pages if page.id == rule]
        self._list([*first, *(page for page in self._book.pages if page not in first)])

    @property
    def typing(self) -> bool:
        return True

    def press(self, key: str) -> None:
        if key == "escape":
            self.close()
        elif key in _LIST_KEYS:
            self._menu.taken_by(key, _LIST_KEYS[key])
            self._top = 0
        elif key in ("enter", "pagedown", "right"):
            self._top = (
                self._top + self._room - 1 if self._top + self._room < self._length else self._top * (key != "enter")
            )
        elif key in ("pageup", "left"):
            self._top = max(0, self._top - self._room + 1)
        elif (query := typed(self._query, key, _LONGEST_QUERY)) != self._query:
            self._query = query
            self._list(self._book.search(query))

    def arrange_panes(self, width: int, height: int) -> None:
        self.size_panel(_WIDEST, _TALLEST)

    def paint(self, width: int, height: int) -> list[Line]:
        look, inner, room = self.look, width - 4, height - 4
        list_width = inner - self._page_width - 1
        search = Row((Span("Search: ", Ink.DIM), Span(self._query, Ink.HEADING), Span("_", Ink.KEY)))
        titles = look.padded(self._menu.lines(look, list_width, room), list_width, room)
        page = look.padded(self._page_lines()[self._top :], self._page_width, room)
        body = [[*title, look.text(" "), *line] for title, line in zip(titles, page, strict=True)]
        more = ([("Enter", "more")] if self._top + room < self._length else []) or (
            [("Enter", "top")] if self._top else []
        )
        hints = look.hints([("Up/Down", "topic"), *more, ("Esc", "close")], inner)
        return look.framed([look.line(search, inner), look.rule(inner), *body], width, "Rules", hints)

    def _list(self, pages: list[Page]) -> None:
        self._pages, self._top = pages, 0
        self._menu = Menu([Entry(row(page.title), lambda: None) for page in pages])

    def _page_lines(self) -> list[Line]:
        if not self._pages:
            return self.look.lines([row("No rule mentions that. Try another word.", Ink.DIM)], self._page_width)
        return self.look.lines(self._rows(self._pages[self._menu.index]), self._page_width)

    def _rows(self, page: Page) -> Iterator[Row]:
        yield Row((Span(page.title, Ink.HEADING),), (Span(page.basis, Ink.WARNING),))
        for block, before in zip(page.blocks, (None, *page.blocks), strict=False):
            if not (before and before.kind == block.kind == "bullet"):
                yield row()
            lines = (
                block.text.splitlines()
                if block.kind == "table"
                else [("- " if block.kind == "bullet" else "") + block.text]
            )
            yield from map(row, lines)
        if page.related:
            yield row()
            yield row(f"See also: {', '.join(self._book.page(other).title for other in page.related)}", Ink.DIM)

    @property
    def _page_width(self) -> int:
        return max(_PAGE_LEAST, min(self.desert.size.width, _WIDEST) - 30)

    @property
    def _room(self) -> int:
        return min(self.desert.size.height - 1, _TALLEST) - 4

    @property
    def _length(self) -> int:
        return len(self._page_lines())
