"""The combat log."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from hc_tui.engine.display import Presenter, Row, row
from hc_tui.engine.events import Event
from hc_tui.engine.sides import Side


def log_rows(events: Iterable[Event], presenter: Presenter[Any], side: Side | None) -> list[Row]:
    """A sentence for each event, except that a run of routine ones becomes a single line."""
    rows = []
    reports = ((presenter.report(event, side), event.rule) for event in events)
    for gist, group in groupby(reports, key=lambda each: each[0].gist):
        run = list(group)
        if gist and len(run) > 1:
            rows.append(row(gist.replace("{}", str(len(run))), run[0][0].ink, rule=run[0][1]))
        else:
            rows += [row(report.text, report.ink, rule=rule) for report, rule in run]
    return rows
