"""One game's files, held by one process at a time."""

from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock, Timeout

from hc_tui.engine.errors import GameError
from hc_tui.engine.plain import Plain
from hc_tui.match import journal, savefile
from hc_tui.match.savefile import Summary


class SlotInUse(GameError):
    pass


class Slot:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.journal_path = journal.beside(path)
        self.journal_length = 0
        # The system frees this lock when its process dies, however it dies.
        self._lock = FileLock(path.with_name(f".{path.name}.lock"), thread_local=False)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise SlotInUse(f"The game '{self.name}' is open somewhere else. Suspend it there first.") from None
        except OSError as error:
            raise GameError(f"Cannot save in {path.parent}: {error.strerror}.") from None

    @property
    def name(self) -> str:
        return self.path.stem

    def read(self) -> tuple[Plain, bool]:
        """The snapshot, and whether the journal leads all the way up to it."""
        snapshot = savefile.read_snapshot(self.path)
        self.journal_length = journal.sound_length(self.journal_path, snapshot["journal_length"])
        return snapshot, self.journal_length == snapshot["journal_length"]

    def write(self, ruleset: str, summary: Summary, snapshot: Plain, entries: Sequence[Plain]) -> None:
        """The journal goes first, so that a snapshot never counts on entries that were not written."""
        length = journal.append(self.journal_path, self.journal_length, entries)
        savefile.write(self.path, ruleset, summary, snapshot | {"journal_length": length})
        self.journal_length = length

    def close(self) -> None:
        self._lock.release()
