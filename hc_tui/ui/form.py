"""A list of values to cycle through or type."""

from collections.abc import Sequence

from attrs import define

from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.ui.keys import Action
from hc_tui.ui.menu import Menu
from hc_tui.ui.screen import typed
from hc_tui.ui.typesetter import Hint, Line, Typesetter

_LABEL_WIDTH = 20
_VALUE_WIDTH = 11
_HELP_LINES = 3
_LONGEST_CYCLE = 10
_MOVES = {"up": Action.NORTH, "shift+tab": Action.NORTH, "down": Action.SOUTH, "tab": Action.SOUTH}
_TURNS = {Action.WEST: -1, Action.EAST: 1}


@define
class Field:
    """With `values` it cycles, with a `longest` it is typed, and with neither it is a button."""

    label: str
    help: str
    value: str = ""
    values: Sequence[str] = ()
    longest: int = 0
    blank: str = ""
    """What an empty value means."""
    notes: Sequence[str] = ()
    """A few words on each of the values."""
    is_prominent: bool = False
    """Its note is always beside its value."""

    @classmethod
    def among(cls, label: str, help: str, value: str, values: Sequence[str]) -> "Field":
        """A long run of numbers is typed. Nobody could guess at names, however many there are."""
        if len(values) > _LONGEST_CYCLE and values[-1].isdigit():
            return cls(label, help, value, longest=max(map(len, values)))
        return cls(label, help, value, values)

    @property
    def note(self) -> str:
        return self.notes[self.values.index(self.value)] if self.notes else ""

    @property
    def about(self) -> list[Row]:
        return [*([row(self.note)] if self.note else []), row(self.help, Ink.DIM)]

    @property
    def is_button(self) -> bool:
        return not (self.values or self.longest)

    def row(self, current: bool) -> Row:
        if self.is_button:
            return row(self.label, Ink.KEY)
        if self.values:
            value = Span(f"< {self.value} >" if current else f"  {self.value}", Ink.HEADING)
        else:
            value = Span(
                f"  {self.value}_" if current else f"  {self.value or self.blank}",
                Ink.HEADING if self.value else Ink.DIM,
            )
        note = (Span(" " * max(1, _VALUE_WIDTH - len(value.text)) + self.note, Ink.DIM),) if self.is_prominent else ()
        return Row((Span(self.label.ljust(_LABEL_WIDTH)), value, *note))


class Form:
    def __init__(self, fields: Sequence[Field]) -> None:
        self.fields = fields
        self.index = 0
        self._menu = Menu(browsed=True, chosen=self._choose)

    @property
    def current(self) -> Field:
        return self.fields[self.index]

    @property
    def typing(self) -> bool:
        return bool(self.current.longest)

    def press(self, key: str, action: Action | None) -> None:
        field = self.current
        action = _MOVES.get(key) if self.typing else _MOVES.get(key, action)
        if action in (Action.NORTH, Action.SOUTH):
            self.index = (self.index + (1 if action is Action.SOUTH else -1)) % len(self.fields)
        elif self.typing:
            field.value = typed(field.value, key, field.longest)
        elif field.values and action in _TURNS:
            field.value = field.values[(field.values.index(field.value) + _TURNS[action]) % len(field.values)]

    def hints(self) -> list[Hint]:
        change = [("Left/Right", "change")] if self.current.values else ([("Type", "to change")] if self.typing else [])
        return [("Up/Down", "choose"), *change]

    def lines(self, typesetter: Typesetter, width: int, height: int) -> list[Line]:
        clicked_key = "enter" if self.current.is_button else "right"
        menu = self._menu.show((field.row(field is self.current) for field in self.fields), self.index, clicked_key)
        about = typesetter.padded(typesetter.lines(self.current.about, width), width, _HELP_LINES)
        return [*menu.lines(typesetter, width, height - _HELP_LINES - 1), typesetter.rule(width), *about]

    def _choose(self, index: int) -> None:
        self.index = index
