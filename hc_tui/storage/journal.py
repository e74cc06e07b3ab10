"""The .hclog file: batches of entries for everything that has happened. Losing it costs history only.

An entry has the `side`, `order` and `events` of an act, and either the whole `state` after it or the `change` from
the state before. Its `when` is the battle, the turn and whose turn it then was. An entry with `undo` takes back that
many entries, and one with `gap` follows some that were lost.
"""

import struct
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from hc_tui.engine.decisions import Decision, Outcome
from hc_tui.engine.serialization import Plain
from hc_tui.storage import batch, disk, packing, savefile
from hc_tui.storage.batch import Batch
from hc_tui.storage.lineage import Mark
from hc_tui.storage.outline import Outline, when

SUFFIX = ".hclog"
LARGEST = 128 << 20
"""Bytes, on disk and also once they are no longer compressed."""
MOST_ENTRIES = 500_000
"""Beyond these two, the rest of a journal is not read."""


class Entry(NamedTuple):
    """Where one is to be found. It is small, since a long war has tens of thousands."""

    outline: Outline
    batch: Batch
    place: int

    def part(self, key: str) -> Any:
        """Its `order`, `events`, `state` or `change`."""
        if key == "change" and not self.outline.has_change:
            raise LookupError("the state that it changed is lost")
        return unpacked(batch.opened(self.batch)[self.place][key])


def beside(save: Path) -> Path:
    return save.with_name(save.name.removesuffix(savefile.SUFFIX) + SUFFIX)


def after_gap(decision: Decision | Outcome, state: Plain, events: Sequence[Plain]) -> Plain:
    """An entry that takes the history up again, at a position that the journal does not lead to."""
    return {"side": None, "order": "", "when": when(decision), "events": list(events), "state": state, "gap": True}


def unwritten(entry: Plain) -> Entry:
    alone = Batch.unwritten(entry)
    return Entry(alone.outlines[0], alone, 0)


def mark_before(path: Path, offset: int) -> Mark | None:
    """The mark of the batch that ends there, if one does."""
    with suppress(OSError, struct.error):
        if disk.is_file(path) and offset >= batch.ENDING_BYTES:
            return batch.mark_in(disk.read(path, offset - batch.ENDING_BYTES, batch.ENDING_BYTES))
    return None


def batches(path: Path, length: int = LARGEST, start: int = 0, last: Mark | None = None) -> Iterator[Batch | None]:
    """With None wherever some are damaged or missing. `last` is the mark before `start`."""
    data, count, size = b"", 0, 0
    with suppress(OSError):
        data = disk.read(path, start, min(length - start, LARGEST)) if disk.is_file(path) else b""
    for each in _found_in(data, start):
        count += len(each.outlines) if each else 1
        size += each.size if each else 0
        if count > MOST_ENTRIES or size > LARGEST:
            return
        mark = each.mark if each else None
        if last and mark and mark.number != (last.number + 1 if mark.sitting == last.sitting else 1):
            yield None
        # Only format 1 has no marks, and it never follows a later one.
        yield each if mark or not last else None
        last = mark or last


def entries_in(some: Iterable[Batch | None]) -> Iterator[Entry | None]:
    for each in some:
        if each:
            yield from (Entry(outline, each, place) for place, outline in enumerate(each.outlines))
        else:
            yield None


def read(path: Path, length: int = LARGEST, start: int = 0) -> Iterator[Plain | None]:
    """The entries in full, each with the `end` of its batch, and with its values still packed."""
    for each in batches(path, length, start):
        if each and (entries := batch.opened(each)):
            yield from ({**entry, "end": each.end} for entry in entries)
        else:
            yield None


def unpacked(value: bytes | None) -> Any:
    """A value of an entry, if it has that one."""
    return None if value is None else packing.unpack(value)


class Tail:
    """It follows a growing journal, and reads each batch once."""

    def __init__(self) -> None:
        self._entries: list[Entry | None] = []
        self.is_told: dict[Entry, bool] = {}
        """Whether a spectator is told of each entry, which is slow to find out."""

    def read(self, path: Path, length: int) -> Sequence[Entry | None]:
        last = self._entries[-1] if self._entries else None
        start, mark = (last.batch.end, last.batch.mark) if last else (0, None)
        if not (mark and start <= length and mark_before(path, start) == mark):
            self._entries, self.is_told, start, mark = [], {}, 0, None
        if start < length and len(self._entries) < MOST_ENTRIES:
            self._entries += entries_in(batches(path, length, start, mark))
        return self._entries


def standing(entries: Iterable[Entry | None]) -> tuple[list[Entry], bool]:
    """Those that were not undone, and whether any are lost.

    One that follows damage keeps its events, but not a `change` from a state that is no longer known.
    """
    kept: list[Entry] = []
    sound_from: int | None = None
    for entry in entries:
        if entry and (undone := entry.outline.undo) is not None:
            # What it takes back may be among the lost.
            del kept[max(sound_from or 0, len(kept) - undone) :]
        elif entry and (entry.outline.has_state or (entry.outline.has_change and len(kept) > (sound_from or 0))):
            kept.append(entry)
        else:
            sound_from = len(kept)
            if entry and entry.outline.has_change:
                kept.append(entry._replace(outline=entry.outline._replace(has_change=False)))
    return kept, sound_from is not None


def _found_in(data: bytes, offset: int) -> Iterator[Batch | None]:
    """Each stretch from one opening to the next is read by itself, so that reading picks up again after damage."""
    first = batch.OPENING.search(data)
    split = first.start() if first else len(data)
    older = (found.start() - 1 for found in batch.FORMAT_1_OPENING.finditer(data, 2, split))
    newer = (found.start() for found in batch.OPENING.finditer(data, split))
    for start, end in pairwise(chain([0], older, newer, [len(data)])):
        yield from batch.read(data[start:end], offset + start, marked=start >= split)
