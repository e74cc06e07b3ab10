"""One game's files, held by one process at a time."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from hc_tui.engine.errors import GameError
from hc_tui.match import disk, journal
from hc_tui.match.savefile import previous_copy

_DAMAGED = ".damaged"


class SlotInUse(GameError):
    pass


class Slot:
    def __init__(self, path: Path, held: bool = True) -> None:
        # A link stands for the save that it points to: a write would otherwise take the link's place.
        self.path = path = Path(os.path.realpath(path)) if path.is_symlink() else path
        self.journal_path = journal.beside(path)
        # The system frees this lock when its process dies, however it dies.
        self._lock = FileLock(path.with_name(f".{path.name}.lock"), thread_local=False)
        if held:
            self.hold()

    def hold(self, patience: float = 0) -> Self:
        try:
            self._lock.acquire(timeout=patience, poll_interval=0.01)
        except Timeout:
            raise SlotInUse(f"The game '{self.name}' is open somewhere else. Suspend it there first.") from None
        except OSError as error:
            raise GameError(f"Cannot save in {self.path.parent}: {error.strerror}.") from None
        return self

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def name(self) -> str:
        return self.path.stem

    def set_aside(self) -> None:
        """Keep a damaged save under another name, where no write will reach it."""
        with self._as("set aside"), suppress(FileNotFoundError):
            self.path.rename(self.place_for_damaged(self.path))

    @staticmethod
    def place_for_damaged(path: Path) -> Path:
        names = (f"{path.name}{_DAMAGED}{f'-{number}' * (number > 1)}" for number in count(1))
        return next(place for name in names if not (place := path.with_name(name)).exists())

    def move_to(self, other: "Slot") -> None:
        """The save is renamed in one step, and its journal is under both names until then."""
        with self._as("rename"):
            other.journal_path.unlink(missing_ok=True)
            if disk.is_file(self.journal_path):
                disk.twin(self.journal_path, other.journal_path)
            for old, new in ((self.path, other.path), (previous_copy(self.path), previous_copy(other.path))):
                with suppress(FileNotFoundError):
                    old.rename(new)
            self.journal_path.unlink(missing_ok=True)
        self._drop_lock_file()

    def delete(self) -> None:
        """The previous copy goes first: left alone, it would look like a game that had lost its save."""
        pattern = re.compile(rf"{re.escape(self.path.name + _DAMAGED)}(-\d+)?")
        with self._as("delete"):
            aside = [path for path in self.path.parent.iterdir() if pattern.fullmatch(path.name)]
            for path in (previous_copy(self.path), self.path, self.journal_path, disk.scratch_for(self.path), *aside):
                path.unlink(missing_ok=True)
        self._drop_lock_file()

    def close(self) -> None:
        self._lock.release()

    def _drop_lock_file(self) -> None:
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()

    @contextmanager
    def _as(self, deed: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise GameError(f"Cannot {deed} '{self.name}': {error.strerror}.") from None
