"""The armies' part of a sidebar: a line for each formation, and the units of the one in hand."""

from collections.abc import Sequence
from functools import lru_cache

from attrs import evolve
from rich.cells import cell_len

from hc_tui.display.progress import Strength
from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.display.scene import Section

_LONGEST_BAR, _SHORTEST_BAR = 12, 4
_NAME = 16
"""Columns that a formation's mark and name keep, before the bars grow."""
_WORDY = 36
"""The least width at which orders are spelt out."""


@lru_cache(maxsize=16)
def army_rows(sections: tuple[Section, ...], in_hand: str | None, width: int, room: int) -> list[Row]:
    """Every army shows, however little room there is."""
    shown = _folded(sections, in_hand, room)
    orders = [each.orders.text if width >= _WORDY else each.brief for each in shown]
    column = max(map(cell_len, orders), default=0)
    bar = max(_SHORTEST_BAR, min(_LONGEST_BAR, width - _NAME - column - 2))
    room -= len(shown)
    opened: dict[int, Sequence[Row]] = {}
    for number, section in sorted(enumerate(shown), key=lambda each: in_hand not in each[1].heading.units):
        if in_hand in section.heading.units or (section.strength is None and len(section.rows) <= room):
            opened[number] = _cut(section.rows, in_hand, room)
            room -= len(opened[number])
    return [
        each
        for number, (section, words) in enumerate(zip(shown, orders, strict=True))
        for each in (_heading(section, bar, f" {words:>{column}}" if column else ""), *opened.get(number, ()))
    ]


def _heading(section: Section, most: int, orders: str) -> Row:
    if section.strength is None:
        return section.heading
    bar = section.strength.bar(most, section.heading.left[0].ink)
    padding = Span(" " * (most - sum(len(span.text) for span in bar)))
    return evolve(section.heading, right=(*bar, padding, section.orders._replace(text=orders)))


def _folded(sections: Sequence[Section], in_hand: str | None, room: int) -> list[Section]:
    """Without room for every formation, an army becomes one line with one bar: the last army first."""
    armies: list[list[Section]] = []
    for section in sections:
        if section.strength is None or not armies:
            armies.append([])
        armies[-1].append(section)
    for army in reversed(armies):
        if sum(map(len, armies)) > room and army[1:]:
            whole = sum((each.strength for each in army if each.strength), Strength(0))
            army[:] = (
                Section(army[0].heading, strength=whole),
                *(each for each in army[1:] if in_hand in each.heading.units),
            )
    return [section for army in armies for section in army]


def _cut(rows: Sequence[Row], in_hand: str | None, room: int) -> Sequence[Row]:
    """As many as fit, down to the row of the unit in hand."""
    if len(rows) <= room:
        return rows
    if room < 1:
        return ()
    kept = max(1, room - 1)
    top = max(0, next((n for n, each in enumerate(rows) if in_hand in each.units), 0) - kept + 1)
    return (*rows[top : top + kept], row(f"  and {len(rows) - kept} more", Ink.DIM))[:room]
