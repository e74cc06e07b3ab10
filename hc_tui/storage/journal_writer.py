"""Adding to a game's journal, whatever else has been done to the file."""

import os
import weakref
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from hc_tui.engine.serialization import Plain
from hc_tui.storage import batch, disk, journal
from hc_tui.storage.lineage import Lineage, Mark, new_sitting
from hc_tui.storage.ownership import OwnPart


def install(path: Path, history: bytes) -> Path | None:
    """Make this the journal at a path. If the one there holds anything else, it is kept: the result says where."""
    _need_plain_file(path)
    there = disk.read(path, 0, len(history) + 1) if path.exists() else b""
    if there == history:
        return None
    aside = None if history.startswith(there) else disk.spare_name(path, disk.ASIDE)
    disk.replace(path, history, None, aside)
    return aside


class JournalWriter:
    def __init__(self, lineage: Lineage, part: OwnPart) -> None:
        self.lineage = lineage
        self.length = part.length
        self._last = Mark(new_sitting(), 0)
        self._before = self.lineage, self.length, self._last
        self._spare: IO[bytes] | None = None
        self._stamp = part.stamp
        """The file as it was last seen to hold this game's history and nothing else."""

    @property
    def is_intact(self) -> bool:
        return self._stamp is not None and self._stamp == disk.stamp(self._stamp.path)

    def keep_spare(self, part: OwnPart) -> None:
        """Hold a nameless copy, out of reach of whatever may replace or delete the journal during play."""
        if part.length <= journal.LARGEST:
            with suppress(OSError):
                spare = TemporaryFile(buffering=0)  # noqa: SIM115
                weakref.finalize(self, spare.close)
                self._spare = spare if part.copy_to(spare) else None

    def mend(self, path: Path, find: Callable[[], OwnPart]) -> tuple[Path | None, bool]:
        """Make the file this game's history. Returns where the old one was kept, and whether history was lost."""
        if self._stamp and self._stamp == disk.stamp(path):
            return None, False
        if self._spare:
            self._spare.seek(0)
        history = self._spare.read(self.length) if self._spare else find().read()
        aside, lost = install(path, history), len(history) < self.length
        self.length, self._stamp = len(history), disk.stamp(path)
        return aside, lost

    def append(self, path: Path, entries: Sequence[Plain]) -> None:
        """Write all of the entries to a journal that has been mended, or none."""
        self._before = self.lineage, self.length, self._last
        if not entries:
            return
        _need_plain_file(path)
        groups = batch.grouped(entries)
        marks = [self._last._replace(number=self._last.number + n) for n in range(1, len(groups) + 1)]
        data, start = b"".join(map(batch.packed, groups, marks)), self.length
        try:
            with path.open("ab") as file:
                file.write(data)
        except OSError:
            self._cut(path)
            raise
        self._last, self.length = marks[-1], start + len(data)
        self.lineage, self._stamp = self.lineage.extended(self._last, start, self.length), disk.stamp(path)
        self._add_to_spare(start, data)

    def take_back(self, path: Path) -> None:
        """Undo the last `append`, whose save could not be written."""
        self.lineage, self.length, self._last = self._before
        if self._stamp == disk.stamp(path):
            self._cut(path)

    def close(self) -> None:
        if self._spare:
            self._spare.close()
            self._spare = None

    def _cut(self, path: Path) -> None:
        self._stamp = None
        with suppress(OSError):
            os.truncate(path, self.length)
            self._stamp = disk.stamp(path)

    def _add_to_spare(self, start: int, data: bytes) -> None:
        with suppress(OSError):
            if self._spare and self._spare.seek(start) == start and self._spare.write(data) == len(data):
                return
        self.close()


def _need_plain_file(path: Path) -> None:
    if os.path.lexists(path) and (path.is_symlink() or not path.is_file()):
        raise OSError(0, "its journal is not a plain file")
