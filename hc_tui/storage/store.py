"""Writing a game to its files, and never over anything that something else has put there."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from attrs import evolve

from hc_tui.engine.errors import GameError
from hc_tui.engine.serialization import Plain
from hc_tui.storage import disk, packing, savefile
from hc_tui.storage.folder import SaveFolder
from hc_tui.storage.journal_writer import JournalWriter
from hc_tui.storage.lineage import Lineage
from hc_tui.storage.lock import SaveLock
from hc_tui.storage.ownership import OwnPart, own_part
from hc_tui.storage.savefile import DamagedSave, Summary, previous_copy
from hc_tui.storage.snapshot import SaveSnapshot


def fingerprint(path: Path) -> bytes | None:
    """Of a file's contents, since its date proves nothing. None if there is no file."""
    return blake2b(disk.read(path, 0, packing.LARGEST)).digest() if disk.is_file(path) else None


def spare_previous(path: Path, game: SaveSnapshot) -> Path | None:
    """Keep a previous copy that did not lead to this game: it may be all that is left of one that was copied over."""
    previous = previous_copy(path)
    if not disk.is_file(previous):
        return None
    try:
        token, lineage = _ancestry(previous)
        if token == game.setup.token and game.lineage.includes(lineage):
            return None
    except DamagedSave:
        return None
    except GameError:
        pass
    return previous.rename(disk.spare_name(path, disk.ASIDE))


class Store:
    def __init__(self, lock: SaveLock, game: SaveSnapshot | None = None, seen: bytes | None = None) -> None:
        """`game` is what was read, if this is not a new one, and `seen` the fingerprint of the locked save then."""
        self.lock = lock
        self.notices: list[str] = []
        """What the player has yet to be told."""
        part = own_part(game) if game else OwnPart(lock.journal_path, whole=True)
        self.is_short = not part.whole
        """The journal did not reach the save when that was opened, and nothing has been added to it since."""
        self._journal = JournalWriter(game.lineage if game else Lineage(), part)
        self._history_beside = game.path if game else lock.path
        self._seen = seen
        self._previous_checked = False
        # Seats that share a game take turns at the lock, and expect one another's writes.
        self._alone = lock.held
        if self._alone:
            self._journal.keep_spare(part)

    @property
    def lineage(self) -> Lineage:
        return self._journal.lineage

    @property
    def has_history(self) -> bool:
        return self._journal.length > 0

    def make_way(self, game: Callable[[], SaveSnapshot]) -> None:
        """Before a write. If the save is not as it was left, it stays, and the game moves to a new name."""
        if not self._alone:
            return
        old, there = self.lock, fingerprint(self.lock.path)
        if there is None and self._seen:
            self.notices.append(f"Something removed {old.path.name} while it was open, so it is being saved again.")
        elif there != self._seen:
            self.lock, there = SaveFolder(old.path.parent).claim_like(old.name), None
            old.close()
            self.notices.append(
                f"Something else changed '{old.name}' while it was open. "
                f"Both are kept: this game is now '{self.lock.name}'."
            )
        self._seen = there
        if not self._previous_checked:
            if kept := spare_previous(self.lock.path, game()):
                self.notices.append(f"The previous copy was not this save's, and is kept as {kept.name}.")
            self._previous_checked = True

    def mend_journal(self, game: Callable[[], SaveSnapshot]) -> bool:
        """Before a write. True if some of the history has been lost since the last one."""
        path = self.lock.journal_path
        path.parent.mkdir(parents=True, exist_ok=True)
        kept, lost = self._journal.mend(path, lambda: own_part(evolve(game(), path=self._history_beside)))
        self._history_beside = self.lock.path
        if kept:
            self.notices.append(f"{path.name} did not match this save, and is kept as {kept.name}.")
        return lost

    def write(self, ruleset: str, summary: Summary, snapshot: Plain, entries: list[Plain], mended: bool) -> None:
        """The journal goes first, so that a save never counts on entries that were not written.

        Those that were are taken out of `entries`. A journal that cannot be written does not stop the save.
        """
        journal_path, journalled = self.lock.journal_path, False
        if mended:
            with suppress(OSError):
                self._journal.append(journal_path, entries)
                journalled = True
        snapshot = snapshot | self.lineage.plain() | {"journal_behind": bool(entries) and not journalled}
        try:
            data = savefile.write(self.lock.path, ruleset, summary, snapshot)
        except OSError:
            if journalled:
                self._journal.take_back(journal_path)
            raise
        if journalled:
            entries.clear()
            self.is_short = False
        replaced, self._seen = self._seen, blake2b(data).digest()
        if self._alone and replaced:
            self._spare_latecomer(replaced)

    def is_gone(self, game: Callable[[], SaveSnapshot]) -> bool:
        """Whether something has taken this game, or its history, off the disk since the last write."""
        if not (self._alone and self.lock.held):
            return False
        with suppress(OSError):
            if fingerprint(self.lock.path) == self._seen:
                return not (self.is_short or self._journal.is_intact or own_part(game()).whole)
            with suppress(GameError):
                token, lineage = _ancestry(self.lock.path)
                return token != game().setup.token or not lineage.includes(self.lineage)
        return True

    def close(self) -> None:
        self._journal.close()
        self.lock.close()

    def _spare_latecomer(self, expected: bytes) -> None:
        """A save that arrived in the very course of a write has just become the previous copy."""
        previous = previous_copy(self.lock.path)
        with suppress(OSError, GameError):
            if fingerprint(previous) not in (expected, None):
                with SaveFolder(previous.parent).claim_like(self.lock.name) as other:
                    previous.rename(other.path)
                self.notices.append(
                    f"Something else changed '{self.lock.name}' while it was open. "
                    f"Both are kept: the other is now '{other.name}'."
                )


def _ancestry(path: Path) -> tuple[str, Lineage]:
    snapshot, _ = savefile.read_snapshot(path)
    with savefile.misshapen_as_damage(path):
        return snapshot["terms"].get("token", ""), Lineage.of(snapshot)
