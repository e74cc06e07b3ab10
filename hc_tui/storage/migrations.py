"""Bringing what an older version stored up to date. The work is done on plain data, before any of it is typed."""

from collections.abc import Callable
from functools import partial, reduce
from typing import Protocol, runtime_checkable

from attrs import frozen

from hc_tui import rulesets
from hc_tui.engine.serialization import Plain
from hc_tui.storage.differences import difference, patched

Change = Callable[[str, Plain], Plain]
"""Given the id of a rule set and one part of a save in the older format, returns it in the newer."""


def _unchanged(_ruleset: str, data: Plain) -> Plain:
    return data


@runtime_checkable
class MigratesStates(Protocol):
    """A rule set whose stored state has changed between formats."""

    def migrated_state(self, state: Plain, version: int) -> Plain:
        """A state that was stored in this format, as the next one has it."""


def _state_by_ruleset(ruleset: str, state: Plain, version: int) -> Plain:
    rules = rulesets.load(ruleset)
    return rules.migrated_state(state, version) if isinstance(rules, MigratesStates) else state


@frozen(kw_only=True)
class Migration:
    """From one format to the next."""

    summary: Change = _unchanged
    scenario: Change = _unchanged
    terms: Change = _unchanged
    state: Change = _unchanged
    notes: Change = _unchanged
    event: Change = _unchanged


STEPS = [Migration(state=partial(_state_by_ruleset, version=1))]
"""The first leads from format 1 to 2. To change the format, add one."""


def current() -> int:
    return len(STEPS) + 1


def upgraded(part: str, data: Plain, ruleset: str, version: int) -> Plain:
    """One of the parts that a Migration names."""
    return reduce(lambda data, step: getattr(step, part)(ruleset, data), STEPS[version - 1 :], data)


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
