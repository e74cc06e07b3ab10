"""The .hclog file: msgpack entries, one after another, for everything that has happened. Losing it costs history only.

An entry has the `side`, `order` and `events` of an act, and either the whole `state` after it or the `change` from
the state before. Its `when` is the battle, the turn and whose turn it then was. An entry with `undo` takes back that
many entries, and one with `gap` follows some that were lost.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgpack

from hc_tui.engine.contract import Decision, Outcome
from hc_tui.engine.plain import Plain
from hc_tui.match import disk, migrations, packing, savefile

SUFFIX = ".hclog"
LARGEST = 128 << 20
MOST_ENTRIES = 500_000
"""Beyond these two, the rest of a journal is not read."""

_BULKY = ("events", "state", "change")
_KEPT = ("when", "undo", "gap", "version", "unseen")
_SMALL = 32
"""Bytes that any of those fits in."""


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


def whole(state: Plain) -> Plain:
    """The part of an entry that holds a state. Its format is also that of the entries that follow."""
    return {"state": state, "version": migrations.current()}


def after_gap(decision: Decision | Outcome, state: Plain, events: Sequence[Plain]) -> Plain:
    """An entry that takes the history up again, at a position that the journal does not lead to."""
    return {"side": None, "order": "", "when": when(decision), "events": list(events), **whole(state), "gap": True}


def append(path: Path, length: int, entries: Sequence[Plain]) -> int:
    """Write after the first `length` bytes, dropping any that no snapshot knows of, and return the new length."""
    if os.path.lexists(path) and (path.is_symlink() or not path.is_file()):
        raise OSError("The journal is not a plain file")
    with path.open("ab") as file:
        file.truncate(length)
        written = file.write(b"".join(map(msgpack.packb, entries)))
    return length + written


def sound_length(path: Path, length: int) -> int:
    """`length`, or if the file has lost some of that, the end of its last whole entry."""
    with suppress(OSError):
        if disk.is_file(path) and path.stat().st_size >= length:
            return length
    return max((end for _, end in _entries(path, length)), default=0)


def skim(path: Path, length: int, start: int = 0) -> tuple[list[Plain], bool]:
    """The entries with their events and states left packed, which is several times faster, and whether that is all."""
    found = list(_entries(path, length, start))
    return [entry for entry, _ in found], length - start == (found[-1][1] if found else 0)


def unpacked(value: object) -> Any:
    """A part of an entry, whether or not it was skimmed."""
    return packing.unpack(value) if isinstance(value, bytes) else value


def _entries(path: Path, length: int, start: int = 0) -> Iterator[tuple[Plain, int]]:
    """Each, with the offset of its end from `start`, up to the first that cannot be read."""
    with suppress(OSError, TypeError, *packing.UNREADABLE):
        if not disk.is_file(path):
            return
        with path.open("rb") as file:
            file.seek(start)
            data = file.read(max(0, min(length - start, LARGEST, path.stat().st_size)))
            file.seek(start)
            unpacker = msgpack.Unpacker(file, max_buffer_size=packing.LARGEST, max_array_len=0, max_map_len=0)
            for _ in range(MOST_ENTRIES):
                entry = _entry(unpacker, data)
                if unpacker.tell() > len(data) or not entry:
                    return
                yield entry, unpacker.tell()


def _entry(unpacker: Any, data: bytes) -> Plain:
    entry = {}
    for _ in range(unpacker.read_map_header()):
        key, start = unpacker.unpack(), unpacker.tell()
        unpacker.skip()
        if key in _BULKY:
            entry[key] = data[start : unpacker.tell()]
        elif key in _KEPT and unpacker.tell() - start <= _SMALL:
            entry[key] = msgpack.unpackb(data[start : unpacker.tell()])
    return entry
