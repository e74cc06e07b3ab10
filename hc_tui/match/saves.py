"""A folder of saved games."""

import os
import re
from itertools import count
from pathlib import Path

from hc_tui.engine.errors import BadInput, GameError, unknown
from hc_tui.engine.values import frozen
from hc_tui.match.savefile import SUFFIX, Summary, previous_copy, read_summary
from hc_tui.match.slot import Slot, SlotInUse

_NAME = re.compile(r"\w[\w .-]{0,59}")


@frozen
class Listing:
    path: Path
    modified: float
    summary: Summary | None
    fault: str = ""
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

    def listings(self, prefix: str = "") -> list[Listing]:
        """Those whose names start with `prefix`, the latest first."""
        found = [_listing(path) for path in self.path.glob(f"{prefix}*{SUFFIX}") if path.is_file()]
        return sorted(found, key=lambda listing: (-listing.modified, listing.name))

    def latest_unfinished(self) -> Listing | None:
        return next((listing for listing in self.listings() if listing.status == "playing"), None)

    def find(self, name: str) -> Path:
        """The save with this name, or at this path."""
        if _NAME.fullmatch(name) and (path := self._path_of(name)).is_file():
            return path
        if os.path.isfile(name):  # noqa: PTH113 - Path.is_file raises for a name that is too long.
            return Path(name)
        raise BadInput(unknown("saved game", name, [listing.name for listing in self.listings()]))

    def claim(self, name: str) -> Slot:
        """The slot for a new game of exactly this name."""
        if not _NAME.fullmatch(name):
            raise BadInput("A save's name is up to 60 letters, digits, spaces, dots and dashes.")
        if slot := self._vacant(name):
            return slot
        raise BadInput(f"There is a saved game called '{name}' already. Resume it, or choose another name.")

    def claim_like(self, stem: str) -> Slot:
        """The slot for a new game called `stem`, with a number if that is taken."""
        stem = re.sub(r"\W+", "-", stem).strip("-")[:50] or "game"
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        return next(slot for name in names if (slot := self._vacant(name)))

    def _vacant(self, name: str) -> Slot | None:
        path = self._path_of(name)
        # A previous copy with no save may be all that is left of a game.
        if path.exists() or previous_copy(path).exists():
            return None
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise GameError(f"Cannot save in {self.path}: {error.strerror}.") from None
        try:
            slot = Slot(path)
        except SlotInUse:
            return None
        # Another process may have begun and left a game here before the lock was ours.
        if path.exists():
            slot.close()
            return None
        return slot

    def _path_of(self, name: str) -> Path:
        return self.path / f"{name.removesuffix(SUFFIX)}{SUFFIX}"


def _listing(path: Path) -> Listing:
    modified = path.stat().st_mtime
    try:
        return Listing(path, modified, read_summary(path))
    except GameError as error:
        return Listing(path, modified, None, str(error))
