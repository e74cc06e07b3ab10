"""One game's files, held by one process at a time."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from hc_tui.engine.errors import GameError
from hc_tui.storage import disk, journal
from hc_tui.storage.savefile import previous_copy

_FILE = re.compile(
    r"(.+)\.(?:hcsave(?:\.previous)?|hclog|(?:hcsave|hclog)\.(?:new|(?:damaged|aside)(?:-\d+)?))", re.DOTALL
)
"""Any of a game's files, and the game's name."""


def games_in(folder: Path) -> list[str]:
    """The names of the games that have any file there."""
    with suppress(OSError):
        return sorted({name for path in folder.iterdir() if (name := _game_of(path))})
    return []


def _game_of(path: Path) -> str:
    found = _FILE.fullmatch(path.name)
    return found[1] if found and (path.is_symlink() or disk.is_file(path)) else ""


class SaveInUse(GameError):
    pass


class SaveLock:
    def __init__(self, path: Path, held: bool = True, follow: bool = True) -> None:
        # A link stands for the save that it points to: a write would otherwise take the link's place.
        self.path = path = Path(os.path.realpath(path)) if follow and path.is_symlink() else path
        self.journal_path = journal.beside(path)
        # The system frees this lock when its process dies, however it dies.
        self._lock = FileLock(path.with_name(f".{path.name}.lock"), thread_local=False)
        if held:
            self.hold()

    def hold(self, patience: float = 0) -> Self:
        try:
            self._lock.acquire(timeout=patience, poll_interval=0.01)
        except Timeout:
            advice = "Leave it there first, or if you pressed Ctrl-Z, go back to it with 'fg'."
            raise SaveInUse(f"The game '{self.name}' is open somewhere else. {advice}") from None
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

    @property
    def held(self) -> bool:
        return self._lock.is_locked

    def files(self) -> list[Path]:
        """All that is kept under this game's name."""
        return sorted(path for path in self.path.parent.iterdir() if _game_of(path) == self.name)

    def set_aside(self) -> None:
        """Keep a damaged save under another name, where no write will reach it."""
        with self._as("set aside"), suppress(FileNotFoundError):
            self.path.rename(self.place_for_damaged(self.path))

    @staticmethod
    def place_for_damaged(path: Path) -> Path:
        return disk.spare_name(path, disk.DAMAGED)

    def move_to(self, other: "SaveLock") -> None:
        """The save is renamed in one step, and its journal is under both names until then."""
        with self._as("rename"):
            if os.path.lexists(other.journal_path):
                other.journal_path.rename(disk.spare_name(other.journal_path, disk.ASIDE))
            if disk.is_file(self.journal_path):
                disk.twin(self.journal_path, other.journal_path)
            for old, new in ((self.path, other.path), (previous_copy(self.path), previous_copy(other.path))):
                with suppress(FileNotFoundError):
                    old.rename(new)
            self.journal_path.unlink(missing_ok=True)
            for old in self.files():
                new = other.path.with_name(other.name + old.name.removeprefix(self.name))
                old.rename(disk.spare_name(new.with_suffix(""), old.suffix.partition("-")[0]))
        self._drop_lock_file()

    def delete(self) -> None:
        """The previous copy goes first: left alone, it would look like a game that had lost its save."""
        with self._as("delete"):
            # What was set aside may be all that is left of another game.
            own = [path for path in self.files() if not path.suffix.startswith(disk.ASIDE)]
            for path in (previous_copy(self.path), self.path, *own):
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
