"""Turning what is made for a screen into plain lines."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from hc_tui.display.rows import Ink, Row, Span
from hc_tui.display.scene import Report, gists
from hc_tui.engine.measures import in_units
from hc_tui.engine.text import KEY, in_ascii, inert
from hc_tui.geometry.grid import Cell
from hc_tui.sides import Side

_COUNTERS = {Ink.counter_of(side, spent) for side in Side for spent in (False, True)}


def plain(text: str, metric: bool = False, ascii_only: bool = False) -> str:
    """Printable text on one line, with distances spelt out and each verb where a screen would show its key."""
    text = KEY.sub(r"'\1'", in_units(text, metric))
    return in_ascii(text) if ascii_only else inert(text)


def row_lines(rows: Iterable[Row]) -> list[str]:
    """Without the padding and the counters, which mean nothing away from the map."""
    lines = []
    headings: list[str] = []
    for row in rows:
        left, right = _words(row.left), _words(row.right)
        cells = right.split()
        if not all(map(str.isdigit, cells)):
            headings = cells
        elif len(cells) == len(headings) > 1:
            # A listener cannot glance up a column, so each figure is given its heading.
            right = ", ".join(f"{cell} {heading}" for cell, heading in zip(cells, headings, strict=True))
        lines.append(": ".join(filter(None, (left, right))))
    return [line for line in lines if line]


def report_lines(reports: Iterable[Report]) -> Iterator[str]:
    """A run of routine reports is one line. Where a screen would flash a blow's place, it is named."""
    return (f"{each.text} At {each.target}." if each.target else each.text for _, each in gists(reports))


def place_lines(cells: Iterable[Cell]) -> Iterator[str]:
    """Hundreds of places in a few lines: runs of columns, for each run of rows that are alike."""
    columns: dict[int, list[int]] = {}
    for cell in sorted(cells, key=lambda cell: (cell.y, cell.x)):
        columns.setdefault(cell.y, []).append(cell.x)
    for across, rows in groupby(columns, key=columns.__getitem__):
        yield f"{_numbered('Row', list(rows))}: {_numbered('column', across)}."


def _numbered(noun: str, numbers: list[int]) -> str:
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0]))
    spans = ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"{noun}{'s' if len(numbers) > 1 else ''} {spans}"


def _words(spans: Iterable[Span]) -> str:
    return " ".join("".join(span.text for span in spans if span.ink not in _COUNTERS).split())
