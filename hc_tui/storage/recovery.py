"""Going back to the previous copy of a damaged save."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hc_tui.engine.errors import GameError
from hc_tui.storage.lock import SaveLock
from hc_tui.storage.savefile import DamagedSave, previous_copy, read_summary
from hc_tui.storage.snapshot import SaveSnapshot


class Recoverable(GameError):
    def __init__(self, path: Path, damage: DamagedSave, cost: str) -> None:
        super().__init__(f"{damage} {cost} To go back, run: hc-tui resume --previous {shlex.quote(str(path))}")
        self.cost = cost


def offer(path: Path) -> str:
    """What going back would cost, or nothing if there is no sound copy to go back to."""
    try:
        SaveSnapshot.read(previous_copy(path))
        summary = read_summary(previous_copy(path))
    except GameError:
        return ""
    kept = f" The damaged file will be kept as {SaveLock.place_for_damaged(path).name}." if path.exists() else ""
    return (
        f"The previous copy is sound, at {summary.progress}. Going back to it loses whatever came after that, "
        f"usually one command or one turn of the computer's, and the game will not be ranked.{kept}"
    )


@contextmanager
def offered_in_errors(path: Path) -> Iterator[None]:
    """For the command line: add the way back to the message for a damaged save."""
    try:
        yield
    except DamagedSave as error:
        if cost := offer(path):
            raise Recoverable(path, error, cost) from None
        raise GameError(f"{error} There is no sound previous copy. 'hc-tui saves' lists your other games.") from None
