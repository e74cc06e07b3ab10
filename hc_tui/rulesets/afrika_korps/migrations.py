"""Bringing older saves of this rule set up to date."""

from hc_tui.engine.migration import Migration
from hc_tui.engine.serialization import Plain

_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"


def _with_facts(event: Plain) -> Plain:
    """Format 1 stored phrases: "early Apr 41", "near Derna" and "A mine"."""
    match event:
        case {"kind": "turn-began", "side": side, "turn": int(turn), "date": str(date)}:
            _, name, year = date.split()
            years, month = divmod(12 * int(year) + _MONTHS.split().index(name) - (turn - 1) // 2, 12)
            return {"kind": "turn-began", "side": side, "turn": turn, "start": f"19{years}-{month + 1:02}"}
        case {"kind": "moved" | "attacked", "near": str(near)}:
            preposition, place = near.split(" ", 1)
            return event | {"near": {"place": place, "is_there": preposition == "at"}}
        case {"kind": "damage", "by": "A mine"}:
            return event | {"by": ""}
    return event


MIGRATIONS = {1: Migration(event=_with_facts)}
