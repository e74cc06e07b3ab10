"""What every screen has in common."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.screen import Screen

from hc_tui.display.rows import Ink, Row, row
from hc_tui.engine.errors import GameError
from hc_tui.ui.canvas import SMALLEST, Canvas, has_room
from hc_tui.ui.typesetter import Hint, Line, Look

if TYPE_CHECKING:
    from hc_tui.ui.app import DesertApp

PAGE_WIDTH = 80

Answer = tuple[str, Callable[[], object]]


class KeyScreen(Screen[None]):
    """A screen whose state is plain data, so that it can take keys even before it is on show."""

    def __init__(self, desert: "DesertApp") -> None:
        super().__init__()
        self.desert = desert
        self.canvases: list[Canvas] = []
        self.notice = ""
        """Shown over the bottom line until the next key."""
        self._notice_bar = Canvas(self._paint_notice, "notice")
        self._too_small = Canvas(self._paint_too_small, "too-small", any_size=True)

    @property
    def look(self) -> Look:
        return self.desert.look

    @property
    def typing(self) -> bool:
        """Whether letters are text just now, and not commands."""
        return False

    @property
    def wants_any_key(self) -> bool:
        """Whether the next key is being chosen, and not obeyed."""
        return False

    def press(self, key: str) -> None:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        """Take printable text, while `typing`."""
        for char in text:
            self.press("space" if char == " " else char)

    def panes(self) -> ComposeResult:
        yield from self.canvases

    def compose(self) -> ComposeResult:
        yield from self.panes()
        yield from (self._notice_bar, self._too_small)

    def arrange_panes(self, width: int, height: int) -> None:
        """Size whatever the stylesheet cannot."""

    def redraw(self) -> None:
        self._too_small.display = not has_room(*self.desert.size)
        self._notice_bar.display = bool(self.notice)
        self.arrange_panes(*self.desert.size)
        for canvas in (*self.canvases, self._notice_bar):
            canvas.redraw()

    def on_mount(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def _paint_notice(self, width: int, height: int) -> list[Line]:
        return [self.look.line(row(self.notice, Ink.WARNING), width)]

    def _paint_too_small(self, width: int, height: int) -> list[Line]:
        now = "x".join(map(str, self.desert.size))
        text = f"Please make the window at least {SMALLEST[0]}x{SMALLEST[1]}; it is {now}. Your game is untouched."
        return self.look.padded(self.look.lines([row(text, Ink.WARNING)], width), width, height)


class PageScreen(KeyScreen):
    """A whole screen: a title, a column of text in the middle, and a line of keys."""

    heading = ""

    def __init__(self, desert: "DesertApp") -> None:
        super().__init__(desert)
        self.fault = ""
        self.canvases = [Canvas(self._paint, "page")]

    @contextmanager
    def telling_faults(self) -> Iterator[None]:
        try:
            yield
        except GameError as error:
            self.fault = str(error)

    def page(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def hints(self) -> Sequence[Hint]:
        raise NotImplementedError

    def _paint(self, width: int, height: int) -> list[Line]:
        look, inner = self.look, min(width, PAGE_WIDTH + 20) - 4
        margin = look.blank((width - inner) // 2)
        fault = look.lines([row(self.fault, Ink.BAD)], width) if self.fault else []
        room = height - 2 - len(fault)
        body = look.padded([margin + line for line in self.page(inner, room)], width, room)
        top = look.on_bar(look.line(row(f" {self.heading}", Ink.HEADING), width))
        return [top, *body, *fault, look.key_bar(tuple(self.hints()), width)]


class PanelScreen(KeyScreen):
    """A box over whatever was on the screen."""

    def __init__(self, desert: "DesertApp") -> None:
        super().__init__(desert)
        self.panel = Canvas(self.paint, "panel")
        self.canvases = [self.panel]

    def paint(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def size_panel(self, width: int, height: int) -> None:
        self.panel.styles.width = min(width, self.desert.size.width)
        self.panel.styles.height = min(height, self.desert.size.height - 1)

    def close(self) -> None:
        self.desert.pop_screen()


def typed(text: str, key: str, longest: int) -> str:
    """Text after a key has been typed at its end."""
    if key == "backspace":
        return text[:-1]
    if key == "ctrl+u":
        return ""
    char = " " if key == "space" else key
    return text + char if len(char) == 1 and len(text) < longest else text


def side_by_side(
    look: Look, left: Sequence[Line], right: Sequence[Line], widths: tuple[int, int], height: int
) -> list[Line]:
    """Two columns, with three characters of divider between them."""
    divider = look.text(f" {look.down} ", Ink.DIM)
    columns = look.padded(left, widths[0], height), look.padded(right, widths[1], height)
    return [[*a, divider, *b] for a, b in zip(*columns, strict=True)]


def paragraphs(text: str, ink: Ink = Ink.TEXT) -> list[Row]:
    return [line for part in text.split("\n\n") if part.strip() for line in (row(part.strip(), ink), row())]
