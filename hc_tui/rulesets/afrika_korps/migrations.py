"""Bringing older saves of this rule set up to date."""

from hc_tui.engine.migration import Migration
from hc_tui.engine.serialization import Plain

_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"


def _with_facts(event: Plain) -> Plain:
    """Format 1 stored phrases: "early Apr 41", "near Derna" and "A mine"."""
    match event:
        case {"kind": "turn-began", "date": str(date), **rest}:
            _, month, year = date.split()
            return {"kind": "turn-began", **rest, "month": f"19{year}-{_MONTHS.split().index(month) + 1:02}"}
        case {"kind": "moved" | "attacked", "near": str(near)}:
            preposition, place = near.split(" ", 1)
            return event | {"near": {"place": place, "is_there": preposition == "at"}}
        case {"kind": "damage", "by": "A mine"}:
            return event | {"by": ""}
    return event


MIGRATIONS = {1: Migration(event=_with_facts)}
