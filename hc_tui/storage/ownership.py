"""Finding a save's own history. The journal beside it may be another game's, or that of another copy of this one."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from attrs import frozen

from hc_tui.engine.serialization import Plain
from hc_tui.storage import disk, journal, migrations, packing
from hc_tui.storage.batch import Batch
from hc_tui.storage.differences import patched
from hc_tui.storage.journal import Entry
from hc_tui.storage.savefile import MISSHAPEN, SUFFIX
from hc_tui.storage.snapshot import SaveSnapshot

_UNREADABLE = (*MISSHAPEN, *packing.UNREADABLE)
_OLD_COPY = re.compile(rf"{re.escape(SUFFIX)}(\.(previous|aside|damaged)(-\d+)?)?$")
_EVENTS_COMPARED = 20
_CHUNK = 1 << 20


@frozen
class OwnPart:
    """The start of a journal, as far as it is one game's history."""

    path: Path
    length: int = 0
    whole: bool = False
    """It reaches the save."""
    reach: tuple[int, int] = (-1, 0)
    """How far into the game it goes, for choosing between journals."""
    stamp: disk.Stamp | None = None
    """The file's, if it holds nothing else."""

    def read(self) -> bytes:
        return disk.read(self.path, 0, min(self.length, journal.LARGEST)) if self.length else b""

    def copy_to(self, file: IO[bytes]) -> bool:
        """A little at a time, since a long war's journal is large. True if all of it was copied."""
        chunks = (disk.read(self.path, at, min(_CHUNK, self.length - at)) for at in range(0, self.length, _CHUNK))
        return sum(map(file.write, chunks)) == self.length


def own_part(game: SaveSnapshot) -> OwnPart:
    """From the journal beside the save, or if that falls short, from the best of those set aside under its name."""
    save = Path(os.path.realpath(game.path)) if game.path.is_symlink() else game.path
    part = _part_of(journal.beside(save), game)
    if part.whole:
        return part
    others = (_part_of(path, game) for path in _set_aside(save) if path != part.path)
    return max((part, *others), key=lambda each: (each.whole, each.reach))


def _set_aside(save: Path) -> list[Path]:
    name = re.compile(rf"{re.escape(_OLD_COPY.sub('', save.name) + journal.SUFFIX)}(\.aside(-\d+)?)?")
    with suppress(OSError):
        return sorted(path for path in save.parent.iterdir() if name.fullmatch(path.name))
    return []


def _part_of(path: Path, game: SaveSnapshot) -> OwnPart:
    lineage, stamp = game.lineage, disk.stamp(path)

    def part(length: int, whole: bool, reach: tuple[int, int]) -> OwnPart:
        return OwnPart(path, length, whole, reach, stamp if stamp and stamp.size == length else None)

    if not lineage.length or (lineage.last and journal.mark_before(path, lineage.length) == lineage.last):
        return part(lineage.length, True, (len(lineage.sittings), 0))
    batches = list(journal.batches(path))
    for batch in reversed(batches):
        if batch and batch.mark and (place := lineage.place_of(batch.mark)):
            return part(batch.end, batch.mark == lineage.last, place)
    length = _unmarked_length(batches, game)
    return part(length, length == lineage.length and not lineage.last, (-1, length))


def _unmarked_length(batches: Sequence[Batch | None], game: SaveSnapshot) -> int:
    """Format 1 did not mark its entries, so they are judged by whether they agree with the save."""
    expected, within = game.lineage.unmarked, list(_unmarked(batches, game.lineage.unmarked))
    length = max((batch.end for batch in within if batch), default=0)
    if not length or None in within:
        # What would have told is lost, and damage is likelier than a damaged stranger.
        return length
    standing, _ = journal.standing(journal.entries_in(within))
    if length == expected:
        moved_on = game.lineage.last or game.unwritten
        return length if moved_on or not _ends_elsewhere(standing, game) else 0
    stops_short = len(within) == len(batches) or ((following := batches[len(within)]) and following.mark)
    return length if stops_short and _ends_in_the_log(standing, game) else 0


def _unmarked(batches: Sequence[Batch | None], length: int) -> Iterator[Batch | None]:
    for batch in batches:
        if batch and (batch.mark or batch.end > length):
            return
        yield batch
        if batch and batch.end == length:
            return


def _ends_elsewhere(entries: Sequence[Entry], game: SaveSnapshot) -> bool:
    """Whether they lead to some position that is not the save's."""
    try:
        start = max(at for at, entry in enumerate(entries) if entry.outline.has_state)
        state = entries[start].part("state")
        for entry in entries[start + 1 :]:
            state = patched(state, entry.part("change"))
        state = migrations.upgraded("state", state, game.loaded.ruleset.id, entries[start].batch.version)
        return game.codec.digest(game.codec.state(state)) != game.codec.digest(game.state)
    except _UNREADABLE:
        return not _ends_in_the_log(entries, game)


def _ends_in_the_log(entries: Sequence[Entry], game: SaveSnapshot) -> bool:
    """Whether their last events are among those that the save itself remembers."""
    events: list[Plain] = []
    try:
        for entry in reversed(entries):
            told, version = entry.part("events"), entry.batch.version
            events[:0] = (migrations.upgraded("event", each, game.loaded.ruleset.id, version) for each in told)
            if len(events) >= _EVENTS_COMPARED:
                break
    except _UNREADABLE:
        return False
    last, recent = events[-_EVENTS_COMPARED:], list(game.recent)
    return bool(last) and any(recent[at : at + len(last)] == last for at in range(len(recent)))
