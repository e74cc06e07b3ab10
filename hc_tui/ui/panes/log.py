"""The combat log."""

from collections.abc import Iterable
from typing import Any

from hc_tui.display.rows import Row, row
from hc_tui.display.scene import gists
from hc_tui.engine.events import Event
from hc_tui.engine.presenter import Presenter
from hc_tui.sides import Side


def log_rows(events: Iterable[Event], presenter: Presenter[Any], side: Side | None) -> list[Row]:
    """A sentence for each event, except that a run of routine ones becomes a single line."""
    told = list(events)
    reports = gists(presenter.describe_event(event, side) for event in told)
    return [row(report.text, report.ink, rule=told[place].rule) for place, report in reports]
