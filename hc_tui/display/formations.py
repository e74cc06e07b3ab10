"""A formation's line in a sidebar."""

from collections.abc import Iterable

from hc_tui.display.progress import Strength
from hc_tui.display.rows import Ink, Row, Span
from hc_tui.display.scene import Section
from hc_tui.sides import Side


def formation(name: str, side: Side, strength: Strength, rows: Iterable[Row], orders: Span | None = None) -> Section:
    """It stands for the units of its rows. A narrow sidebar has only the number in its orders, or the last word."""
    rows, orders = tuple(rows), orders or Span("")
    units = tuple(unit for each in rows for unit in each.units)
    left = Span(name, Ink.text_of(side) if strength.fit + strength.shaken else Ink.DIM)
    heading = Row((left,), (Span(f"{strength.fit}/{strength.total}"),), units=units)
    words = orders.text.split() or [""]
    return Section(heading, rows, strength, orders, words[0] if words[0].isdigit() else words[-1])
