"""A folder of saved games."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from unicodedata import normalize

from hc_tui.engine.errors import BadInput, GameError, unknown
from hc_tui.engine.text import folded
from hc_tui.engine.values import frozen
from hc_tui.match.disk import is_file
from hc_tui.match.savefile import PREVIOUS, SUFFIX, DamagedSave, Summary, previous_copy, read_summary
from hc_tui.match.slot import Slot, SlotInUse

LONGEST_NAME = 50
"""In any script, this leaves room for the suffixes within a file name's 255 bytes."""
_NAME = re.compile(rf"\w[\w .'-]{{0,{LONGEST_NAME - 1}}}")


@frozen
class Listing:
    path: Path
    modified: float
    summary: Summary | None
    fault: GameError | None = None
    """Why there is no summary."""

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def status(self) -> str:
        if self.summary is None:
            return "damaged"
        return "finished" if self.summary.result else "playing"


class SaveFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def listings(self) -> list[Listing]:
        """The latest first."""
        return list(self._latest_first())

    def latest_unfinished(self) -> Listing | None:
        """A damaged save counts, so that the game played last is never passed over in silence."""
        return next(
            (listing for listing in self._latest_first() if listing.status == "playing" or _was_saved(listing)), None
        )

    def named(self, name: str) -> Path | None:
        """The save in this folder with this name, in this letter case if there is a choice."""
        stem = name.removesuffix(SUFFIX)
        alike = (path for path in self._paths() if folded(path.stem) == folded(stem))
        return min(alike, key=lambda path: (path.stem != stem, path), default=None)

    def find(self, name: str) -> Path:
        """The save with this name, or at this path."""
        if path := self.named(name):
            return path
        if is_file(Path(name)) or is_file(Path(name + PREVIOUS)):
            return Path(name)
        raise BadInput(unknown("saved game", name, [path.stem for path in self._paths()]))

    def claim(self, name: str) -> Slot:
        """The slot for a new game of exactly this name."""
        name = normalize("NFC", name).removesuffix(SUFFIX)
        if not _NAME.fullmatch(name):
            raise BadInput(
                f"A save's name is up to {LONGEST_NAME} letters, digits, spaces, dots, dashes and apostrophes."
            )
        if slot := self._vacant(name):
            return slot
        raise BadInput(f"There is a saved game called '{name}' already. Choose another name.")

    def claim_like(self, stem: str) -> Slot:
        """The slot for a new game called `stem`, with a number if that is taken."""
        stem = re.sub(r"\W+", "-", stem).strip("-")[: LONGEST_NAME - 8] or "game"
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        return next(slot for name in names if (slot := self._vacant(name)))

    def rename(self, path: Path, name: str) -> Path:
        _need_plain_file(path)
        with Slot(path) as old, self.claim(name) as new:
            old.move_to(new)
        return new.path

    def delete(self, path: Path) -> None:
        _need_plain_file(path)
        with Slot(path) as slot:
            slot.delete()

    def _latest_first(self) -> Iterator[Listing]:
        return map(listing_of, sorted(self._paths(), key=lambda path: (-_modified(path), path.stem)))

    def _paths(self) -> list[Path]:
        """A previous copy with no save may be all that is left of a game, and stands for it."""
        with suppress(OSError):
            files = (path for path in self.path.iterdir() if path.name.removesuffix(PREVIOUS).endswith(SUFFIX))
            return sorted({path.with_name(path.name.removesuffix(PREVIOUS)) for path in files if is_file(path)})
        return []

    def _vacant(self, name: str) -> Slot | None:
        path = self.path / f"{name}{SUFFIX}"
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            if _is_taken(path):
                return None
            slot = Slot(path)
        except SlotInUse:
            return None
        except OSError as error:
            raise GameError(f"Cannot save in {self.path}: {error.strerror}.") from None
        # Another process may have begun and left a game here before the lock was ours.
        if _is_taken(path):
            slot.close()
            return None
        return slot


def _need_plain_file(path: Path) -> None:
    if path.is_symlink():
        raise GameError(f"'{path.stem}' is a link to a save somewhere else, and is left alone.")


def _is_taken(path: Path) -> bool:
    return path.is_symlink() or path.exists() or previous_copy(path).exists()


def _was_saved(listing: Listing) -> bool:
    """Whether a file that cannot be read was once a game here, and is not some stray."""
    return isinstance(listing.fault, DamagedSave) and is_file(previous_copy(listing.path))


def _modified(path: Path) -> float:
    with suppress(OSError):
        return (path if is_file(path) else previous_copy(path)).stat().st_mtime
    return 0.0


def listing_of(path: Path) -> Listing:
    modified = _modified(path)
    try:
        return Listing(path, modified, read_summary(path))
    except GameError as error:
        return Listing(path, modified, None, error)
