"""A sidebar: armies above, folded to fit, and what the cursor is on below."""

from collections.abc import Sequence

from hc_tui.display.rows import Ink, Row, row
from hc_tui.display.scene import Section
from hc_tui.ui.typesetter import Line, Typesetter

_LEAST_FOCUS = 4
"""Lines kept for the focus, so that the armies do not jump about as the cursor moves."""
_LEAST_ARMIES = 4


def sidebar(
    typesetter: Typesetter,
    sections: Sequence[Section],
    unit: str | None,
    followed: str | None,
    focus: Sequence[Row] | None,
    width: int,
    height: int,
) -> list[Line]:
    """`unit` is marked, and the section of the `followed` one is unfolded."""
    below: list[Line] = []
    if focus is not None:
        lines, most = typesetter.lines(focus, width - 1), height - _LEAST_ARMIES - 1
        if len(lines) > most:
            lines[most - 1 :] = [typesetter.line(row(f"and {len(lines) - most + 1} more lines", Ink.DIM), width - 1)]
        below = [
            typesetter.rule(width),
            *typesetter.padded([[typesetter.text(" "), *line] for line in lines], width, max(len(lines), _LEAST_FOCUS)),
        ]
    room = height - len(below)
    rows = _folded(sections, followed, height - (_LEAST_FOCUS + 1 if below else 0))
    marked = max((n for n, each in enumerate(rows) if unit in each.units), default=None)
    top = max(0, max((n for n, each in enumerate(rows) if followed in each.units), default=0) - room + 1)
    armies = [typesetter.marked(each, width, ">" if n == marked else " ") for n, each in enumerate(rows)]
    if len(armies) - top > room and marked != top + room - 1:
        armies[top + room - 1] = typesetter.line(
            row(f"  and {len(armies) - top - room + 1} more lines", Ink.DIM), width
        )
    shown = armies[top : top + room]
    return shown + [typesetter.blank(width)] * (room - len(shown)) + below


def _folded(sections: Sequence[Section], unit: str | None, room: int) -> list[Row]:
    """Every heading, the rows of the unit's section, and then as many other sections as there is room for."""
    room -= len(sections)
    shown: dict[int, Sequence[Row]] = {}
    for number, section in sorted(enumerate(sections), key=lambda each: unit not in each[1].heading.units):
        # Part of a section is worth showing if it is most of it.
        if 2 * room > len(section.rows) or unit in section.heading.units:
            shown[number] = section.rows if unit in section.heading.units else _cut(section.rows, room)
            room -= len(shown[number])
    return [each for number, section in enumerate(sections) for each in (section.heading, *shown.get(number, ()))]


def _cut(rows: Sequence[Row], room: int) -> Sequence[Row]:
    return rows if len(rows) <= room else (*rows[: room - 1], row(f" and {len(rows) - room + 1} more", Ink.DIM))
