"""Moving a player's own games out of a clone's saves/, where `git clean` would delete them."""

import json
import logging
import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from hc_tui.engine.errors import GameError
from hc_tui.engine.measures import counted
from hc_tui.engine.text import inert
from hc_tui.storage import disk
from hc_tui.storage.lock import SaveInUse, SaveLock, games_in
from hc_tui.storage.savefile import SUFFIX, is_example, previous_copy

_log = logging.getLogger(__name__)


def move_games(source: Path, target: Path, addresses: Path) -> None:
    """One that is open or cannot be moved stays whole, until the next try. `addresses` notes where each went."""
    with suppress(OSError):
        if source.samefile(target):
            return
    names = [name for name in games_in(source) if not is_example(source / f"{name}{SUFFIX}")]
    taken, moved = set(games_in(target) if names else ()), 0
    # Those that can keep their names go first, so that no other is given one of them.
    for name in sorted(names, key=lambda name: name in taken):
        path = source / f"{name}{SUFFIX}"
        try:
            new = _move(path, target, addresses)
        except SaveInUse:
            _say(f"{path} is open, and will be moved to {target} once it is not.")
        except (GameError, OSError) as error:
            why = f"{error.strerror}." if isinstance(error, OSError) else error
            _say(f"{path} could not be moved to {target}, and is still where it was. {why}")
        else:
            moved += 1
            if new.stem != name:
                _say(f"There was a '{name}' in {target} already, so the one from {source} is now '{new.stem}'.")
    if moved:
        _say(f"Moved {counted(moved, 'saved game')} from {source} to {target}.")


def new_address(old: Path, addresses: Path) -> Path | None:
    """Where the save that was at this path has gone, for a command that still names it."""
    new = _read(addresses).get(os.path.realpath(old.parent) + os.sep + old.name)
    return Path(new) if isinstance(new, str) else None


def _move(path: Path, target: Path, addresses: Path) -> Path:
    """The folders may be on different disks, so nothing is removed until all of the game has been copied."""
    if not os.access(path.parent, os.W_OK):
        raise GameError("Its folder cannot be written.")
    target.mkdir(parents=True, exist_ok=True)
    with SaveLock(path, follow=False) as old, _vacancy(target, path.stem) as new:
        # The save goes after its history and before its previous copy, so that a kill leaves no part of a game listed.
        files = sorted(old.files(), key=lambda file: (file == previous_copy(path), file == path))
        try:
            for file in files:
                disk.copy(file, target / (new.name + file.name.removeprefix(old.name)))
        except OSError:
            new.delete()
            raise
        if files:
            noted = _read(addresses) | {os.path.realpath(path.parent) + os.sep + path.name: str(new.path)}
            with suppress(OSError):
                disk.replace(addresses, json.dumps(noted).encode(), None, None)
        old.delete()
        for aside in old.files():
            aside.unlink()
    return new.path


def _vacancy(folder: Path, stem: str) -> SaveLock:
    for number in count(1):
        name = stem if number == 1 else f"{stem}-{number}"
        with suppress(SaveInUse):
            lock = SaveLock(folder / f"{name}{SUFFIX}", follow=False)
            if not lock.files():
                return lock
            lock.close()
    raise AssertionError


def _read(addresses: Path) -> dict[str, object]:
    with suppress(OSError, ValueError):
        if isinstance(noted := json.loads(addresses.read_bytes()), dict):
            return noted
    return {}


def _say(text: str) -> None:
    _log.warning("hc-tui: %s", inert(text))
