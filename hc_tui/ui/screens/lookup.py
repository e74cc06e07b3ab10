"""The rules look-up: search as you type, and follow links from page to page."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from attrs import evolve

from hc_tui import rulesets
from hc_tui.catalog.files import read_tables
from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.engine.hindrance import InHand
from hc_tui.rulebook.book import Block, Found, Hit, Page, Subject, open_book
from hc_tui.ui.menu import Menu
from hc_tui.ui.screen import WHEEL_LINES, PanelScreen, typed
from hc_tui.ui.screens.calculator import CALCULATOR, SIZE, CalculatorScreen
from hc_tui.ui.services import AppServices
from hc_tui.ui.spots import Spot, marked
from hc_tui.ui.typesetter import Hint, Line

_PAGE_LEAST = 56
_LONGEST_QUERY = 64
_LEAST_OF_A_WORD = 3
# Letters are all taken by the search, so the keys here are not the player's to change.
_ODDS_KEY = "%"
_TOPIC_KEYS = {"up": -1, "down": 1}
_LINK_KEYS = {"tab": 1, "right": 1, "shift+tab": -1, "left": -1}


class _Place(NamedTuple):
    """Where the reader is."""

    query: str
    hits: tuple[Hit, ...]
    topic: int = 0
    top: int | None = None
    """The first line of the page that shows. Until it is scrolled, that is the answer's."""
    caveat: str = ""
    link: int | None = None


class LookupScreen(PanelScreen):
    def __init__(
        self, app: AppServices, subject: Subject, rules: Sequence[str] = (), in_hand: InHand | None = None
    ) -> None:
        """The pages for any `rules` are listed first, until the player types."""
        super().__init__(app)
        self._subject, self._in_hand = subject, in_hand
        self._book = open_book(subject)
        self._calculator = rulesets.load(self._book.ruleset_id).calculator
        pages = (*self._book.pages, CALCULATOR) if self._calculator else self._book.pages
        self._contents = hits = tuple(Hit(page, "") for page in pages)
        first = [hit for rule in dict.fromkeys(rules) for hit in hits if (hit.page.cited_as or hit.page.id) == rule]
        self._place = _Place("", (*first, *(hit for hit in hits if hit not in first)))
        self._trail: list[_Place] = []
        """The places that links were followed from."""
        self._topics = Menu(browsed=True, chosen=self._open_topic)

    def on_mount(self) -> None:
        self.run_worker(self._book.prepare, thread=True)

    @property
    def typing(self) -> bool:
        return True

    def press(self, key: str) -> None:
        place = self._place
        if self._trail and (key == "escape" or (key == "backspace" and not place.query)):
            self._place = self._trail.pop()
        elif key == "escape":
            self.close()
        elif (key == _ODDS_KEY and not place.query) or (key == "enter" and self._page is CALCULATOR):
            self._open_calculator()
        elif key in _TOPIC_KEYS and place.hits:
            self._open_topic((place.topic + _TOPIC_KEYS[key]) % len(place.hits))
        elif key in _LINK_KEYS:
            # One stop on the way round has no link, and there Enter turns the page again.
            stops = [None, *range(len(self._links))]
            self._place = place._replace(link=stops[(stops.index(place.link) + _LINK_KEYS[key]) % len(stops)])
        elif key == "enter" and place.link is not None:
            self._trail.append(place)
            self._place = _Place("", self._contents, self._contents.index(Hit(self._links[place.link], "")))
        elif key in ("enter", "pagedown", "pageup"):
            self._scroll(key)
        else:
            self._search(typed(place.query, key, _LONGEST_QUERY))

    def paste(self, text: str) -> None:
        self._search((self._place.query + text)[:_LONGEST_QUERY])

    def _open_topic(self, topic: int) -> None:
        self._place = self._place._replace(topic=topic, top=None, link=None)

    def _click_link(self, link: int, column: int) -> str:
        self._place = self._place._replace(link=link)
        return "enter"

    def _pan(self, dx: int, dy: int) -> None:
        self._place = self._place._replace(top=max(0, self._top + dy * WHEEL_LINES))

    def _search(self, query: str) -> None:
        if query != self._place.query:
            found = self._found(query)
            self._place, self._trail = _Place(query, tuple(found.hits), caveat=found.caveat), []

    def arrange_panes(self, width: int, height: int) -> None:
        self.size_panel(*SIZE)

    def paint(self, width: int, height: int) -> list[Line]:
        typesetter, place, inner, room = self.typesetter, self._place, width - 4, height - 4
        list_width = inner - self._page_width - 1
        search = Row((Span("Search: ", Ink.DIM), Span(place.query, Ink.HEADING), Span("_", Ink.KEY)))
        clicked_key = "enter" if self._page is CALCULATOR else ""
        menu = self._topics.show((row(hit.page.title) for hit in place.hits), place.topic, clicked_key)
        titles = typesetter.padded(menu.lines(typesetter, list_width, room), list_width, room)
        text = typesetter.padded(self._text_lines()[self._top :], self._page_width, self._room)
        page = typesetter.padded(self._answer_lines() + text + self._link_lines(), self._page_width, room)
        body = [
            [*title, typesetter.text(" "), *marked(line, Spot(pan=self._pan))]
            for title, line in zip(titles, page, strict=True)
        ]
        odds = [(_ODDS_KEY, "odds")] if self._calculator and not place.query else []
        last = [*odds, ("Esc", "back" if self._trail else "close")]
        foot = typesetter.hints(list(self._hints()), inner, last)
        return typesetter.framed([typesetter.line(search, inner), typesetter.rule(inner), *body], width, "Rules", foot)

    def _hints(self) -> Iterator[Hint]:
        yield "Up/Down", "topic"
        if self._page is CALCULATOR:
            yield "Enter", "open"
        elif self._place.link is not None:
            yield "Enter", "follow"
        elif self._last_top:
            yield "Enter", "more" if self._top < self._last_top else "top"
        if self._links:
            yield "Tab", "links" if self._place.link is None else "next link"

    def _found(self, query: str) -> Found:
        if not query.strip():
            return Found(list(self._contents), [])
        found = self._book.ask(query, self._in_hand)
        words = [word for word in query.lower().split() if len(word) >= _LEAST_OF_A_WORD]
        if not (self._calculator and any(name.startswith(word) for word in words for name in CALCULATOR.words)):
            return found
        # A question that only mentions the odds has its answer first.
        place = len(query.split()) > 2 and bool(found.hits)
        return Found([*found.hits[:place], Hit(CALCULATOR, ""), *found.hits[place:]], [])

    def _scroll(self, key: str) -> None:
        top = self._top + (self._room - 1) * (-1 if key == "pageup" else 1)
        from_the_end = key == "enter" and self._top == self._last_top
        self._place = self._place._replace(top=0 if from_the_end else max(0, min(top, self._last_top)))

    def _open_calculator(self) -> None:
        if make := self._calculator:
            look_up = partial(LookupScreen, self.app, self._subject)
            self.app.push_screen(CalculatorScreen(self.app, make(read_tables(self._book.ruleset_id)), look_up))
        else:
            self.notice = "This rule set has no odds calculator."

    def _answer_lines(self) -> list[Line]:
        """They stay above the page however it scrolls."""
        caveat = [row(self._place.caveat, Ink.WARNING)] if self._place.caveat and self._hit else []
        answer = [each for block in (self._hit.lead if self._hit else ()) for each in _block_rows(block, Ink.KEY)]
        lines = self.typesetter.lines([*caveat, *answer], self._page_width)
        return [*lines, self.typesetter.rule(self._page_width)] if lines else []

    def _text_lines(self) -> list[Line]:
        if not self._page:
            return self.typesetter.lines([row("No rule mentions that. Try another word.", Ink.DIM)], self._page_width)
        return self.typesetter.lines(_rows(self._page), self._page_width)

    def _link_lines(self) -> list[Line]:
        """They stay under the page however it scrolls, and no link is split between lines."""
        typesetter, width = self.typesetter, self._page_width
        if not self._links:
            return []
        lead = "See also"
        lines, used = [[typesetter.text(lead, Ink.DIM)]], len(lead)
        for number, page in enumerate(self._links):
            link = [typesetter.text(f"[{page.title}]", Ink.KEY)]
            if used + len(page.title) + 3 > width:
                lines.append([])
                used = 0
            spot = Spot(click=partial(self._click_link, number), pan=self._pan)
            lines[-1] += [
                typesetter.text(" " if used else ""),
                *marked(typesetter.selected(link) if number == self._place.link else link, spot),
            ]
            used += bool(used) + len(page.title) + 2
        return [typesetter.rule(width), *lines]

    @property
    def _hit(self) -> Hit | None:
        return self._place.hits[self._place.topic] if self._place.hits else None

    @property
    def _page(self) -> Page | None:
        return self._hit.page if self._hit else None

    @property
    def _links(self) -> list[Page]:
        return [self._book.page(other) for other in self._page.related] if self._page else []

    @property
    def _page_width(self) -> int:
        return max(_PAGE_LEAST, min(self.app.size.width, SIZE[0]) - 30)

    @property
    def _room(self) -> int:
        return min(self.app.size.height - 1, SIZE[1]) - 4 - len(self._link_lines()) - len(self._answer_lines())

    @property
    def _last_top(self) -> int:
        return max(0, len(self._text_lines()) - self._room)

    @property
    def _top(self) -> int:
        return min(self._answer_top if self._place.top is None else self._place.top, self._last_top)

    @property
    def _answer_top(self) -> int:
        if not (hit := self._hit) or not (hit.block or hit.line):
            return 0
        before = _rows(evolve(hit.page, blocks=hit.page.blocks[: hit.block]))
        return len(self.typesetter.lines(before, self._page_width)) + hit.line


def _rows(page: Page) -> Iterator[Row]:
    yield Row((Span(page.title, Ink.HEADING),), (Span(page.basis, Ink.WARNING),))
    for block, before in zip(page.blocks, (None, *page.blocks), strict=False):
        if not (before and before.kind == block.kind == "bullet"):
            yield row()
        yield from _block_rows(block)


def _block_rows(block: Block, ink: Ink = Ink.TEXT) -> list[Row]:
    return [row(f"- {line}" if block.kind == "bullet" else line, ink) for line in block.text.splitlines()]
