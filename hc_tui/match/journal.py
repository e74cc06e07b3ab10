"""The .hclog file: msgpack entries, one after another, for everything that has happened. Losing it costs history only.

An entry has the `side`, `order` and `events` of an act, and either the whole `state` after it or the `change` from
the state before. Its `when` is the battle, the turn and whose turn it then was. An entry with `undo` takes back that
many entries, and one with `gap` follows some that were lost.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgpack

from hc_tui.engine.contract import Decision, Outcome
from hc_tui.engine.plain import Plain
from hc_tui.match import savefile

SUFFIX = ".hclog"

_BULKY = ("events", "state", "change")


class When(NamedTuple):
    battle: int
    turn: int
    mover: str


def when(decision: Decision | Outcome) -> When | None:
    if isinstance(decision, Outcome):
        return None
    return When(decision.battle, decision.turn, (decision.side.enemy if decision.reaction else decision.side).value)


def beside(save: Path) -> Path:
    return save.with_name(save.name.removesuffix(savefile.SUFFIX) + SUFFIX)


def after_gap(decision: Decision | Outcome, state: Plain, events: Sequence[Plain]) -> Plain:
    """An entry that takes the history up again, at a position that the journal does not lead to."""
    return {"side": None, "order": "", "when": when(decision), "events": list(events), "state": state, "gap": True}


def append(path: Path, length: int, entries: Sequence[Plain]) -> int:
    """Write after the first `length` bytes, dropping any that no snapshot knows of, and return the new length."""
    path.touch()
    with path.open("r+b") as file:
        file.seek(min(length, path.stat().st_size))
        file.truncate()
        file.write(b"".join(map(msgpack.packb, entries)))
        return file.tell()


def sound_length(path: Path, length: int) -> int:
    """`length`, or if the file has lost some of that, the end of its last whole entry."""
    if path.is_file() and path.stat().st_size >= length:
        return length
    return max((end for _, end in _entries(path, length)), default=0)


def skim(path: Path, length: int) -> tuple[list[Plain], bool]:
    """The entries with their events and states left packed, which is several times faster, and whether that is all."""
    try:
        with path.open("rb") as file:
            data = file.read(length)
    except OSError:
        return [], False
    unpacker = msgpack.Unpacker(max_buffer_size=len(data) + 1)
    unpacker.feed(data)
    entries = []
    try:
        while unpacker.tell() < length:
            entry = {}
            for _ in range(unpacker.read_map_header()):
                if (key := unpacker.unpack()) in _BULKY:
                    start = unpacker.tell()
                    unpacker.skip()
                    entry[key] = data[start : unpacker.tell()]
                else:
                    entry[key] = unpacker.unpack()
            entries.append(entry)
    except (TypeError, ValueError, msgpack.UnpackException):
        return entries, False
    return entries, True


def unpacked(value: object) -> Any:
    """A part of an entry, whether or not it was skimmed."""
    return msgpack.unpackb(value) if isinstance(value, bytes) else value


def _entries(path: Path, length: int) -> Iterator[tuple[Plain, int]]:
    try:
        with path.open("rb") as file:
            unpacker = msgpack.Unpacker(file)
            for entry in unpacker:
                if unpacker.tell() > length or not isinstance(entry, dict):
                    return
                yield entry, unpacker.tell()
    except (OSError, ValueError, msgpack.UnpackException):
        return
