"""The difference between two plain maps. Replay and undo apply these, and so never re-run a rule."""

from hc_tui.engine.serialization import Plain


def difference(before: Plain, after: Plain) -> Plain:
    """What to `set`, `drop`, `extend` (lists) and `patch` (maps) in `before` to get `after`."""
    change: Plain = {}
    for key, new in after.items():
        old = before.get(key)
        if key in before and old == new:
            continue
        if isinstance(old, dict) and isinstance(new, dict):
            change.setdefault("patch", {})[key] = difference(old, new)
        elif isinstance(old, list) and isinstance(new, list) and new[: len(old)] == old:
            change.setdefault("extend", {})[key] = new[len(old) :]
        else:
            change.setdefault("set", {})[key] = new
    if dropped := [key for key in before if key not in after]:
        change["drop"] = dropped
    return change


def patched(before: Plain, change: Plain) -> Plain:
    after = {key: value for key, value in before.items() if key not in change.get("drop", ())}
    after |= change.get("set", {})
    after |= {key: before[key] + tail for key, tail in change.get("extend", {}).items()}
    after |= {key: patched(before[key], inner) for key, inner in change.get("patch", {}).items()}
    return after
