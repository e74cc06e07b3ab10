"""What is known of a journal entry without unpacking it: enough to number a game's positions and find its turns."""

from typing import NamedTuple

from hc_tui.engine.decisions import Decision, Outcome
from hc_tui.engine.serialization import Plain
from hc_tui.sides import Side

SMALL_KEYS = ("when", "unseen", "gap", "undo")
_POSITION_KEYS = ("state", "change")


class When(NamedTuple):
    battle: int
    turn: int
    mover: str


def when(decision: Decision | Outcome) -> When | None:
    if isinstance(decision, Outcome):
        return None
    return When(decision.battle, decision.turn, (decision.side.enemy if decision.reaction else decision.side).value)


def outlined(entry: Plain) -> Plain:
    """The entry, cut down to what its Outline is made from."""
    small = {key: entry[key] for key in SMALL_KEYS if key in entry}
    return small | {key: True for key in _POSITION_KEYS if key in entry}


class Outline(NamedTuple):
    when: When | None
    has_state: bool
    has_change: bool
    unseen: Side | None
    gap: bool
    undo: int | None

    @classmethod
    def of(cls, entry: Plain) -> "Outline":
        moment = None
        match entry.get("when"):
            case [int(battle), int(turn), Side.AXIS | Side.ALLIES as mover]:
                moment = When(battle, turn, mover)
        return cls(
            when=moment,
            has_state="state" in entry,
            has_change="change" in entry,
            unseen=Side(entry["unseen"]) if "unseen" in entry else None,
            gap="gap" in entry,
            undo=undo if isinstance(undo := entry.get("undo"), int) else None,
        )
