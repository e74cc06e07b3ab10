"""High Command's part in bringing older saves up to date, on plain data."""

from hc_tui.engine.serialization import Plain


def migrated_state(state: Plain, version: int) -> Plain:
    """A state that was stored in this format, as the next one has it."""
    if version == 1:
        # It listed the bases that were out of command as a fire phase began, which no rule asks.
        return state | {"battle": {key: value for key, value in state["battle"].items() if key != "stranded"}}
    return state
