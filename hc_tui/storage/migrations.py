"""Bringing what an older version stored up to date. The work is done on plain data, before any of it is typed."""

from hc_tui import rulesets
from hc_tui.engine.migration import Migration
from hc_tui.engine.serialization import Plain
from hc_tui.storage.differences import difference, patched

STEPS = [Migration()]
"""What has changed in every rule set alike. The first leads from format 1 to 2. To change the format, add one."""

_RULESETS_OWN = ("scenario", "state", "notes", "event")


def current() -> int:
    return len(STEPS) + 1


def upgraded(part: str, data: Plain, ruleset: str, version: int) -> Plain:
    """One of the parts that a Migration names."""
    for older in range(version, current()):
        data = getattr(STEPS[older - 1], part)(data)
        # A list of saves reads only summaries, and need not wait for a rule set to load.
        if part in _RULESETS_OWN and (step := rulesets.load(ruleset).migrations.get(older)):
            data = getattr(step, part)(data)
    return data


def upgraded_snapshot(snapshot: Plain, ruleset: str, version: int) -> Plain:
    if version == current():
        return snapshot

    def position(old: Plain) -> Plain:
        notes = {side: upgraded("notes", notes, ruleset, version) for side, notes in old["notes"].items()}
        return old | {"state": upgraded("state", old["state"], ruleset, version), "notes": notes}

    # A difference cannot be migrated, but the positions at its two ends can.
    later, undo = snapshot["position"], []
    for change, *counts in reversed(snapshot["undo"]):
        earlier = patched(later, change)
        undo.append([difference(position(later), position(earlier)), *counts])
        later = earlier
    return snapshot | {
        **{part: upgraded(part, snapshot[part], ruleset, version) for part in ("scenario", "terms")},
        "position": position(snapshot["position"]),
        "recent": [upgraded("event", event, ruleset, version) for event in snapshot["recent"]],
        "undo": undo[::-1],
    }
