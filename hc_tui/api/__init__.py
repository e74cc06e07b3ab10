"""Playing from Python. Every public name here is a promise, listed in docs/python.md."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from hc_tui.api.game import Game
from hc_tui.api.on_disk import OnDisk
from hc_tui.api.values import Choices, Event, Odds, Result
from hc_tui.catalog import index
from hc_tui.catalog.loading import load_scenario
from hc_tui.catalog.setup import agree
from hc_tui.engine.decisions import STAFF_LEVEL
from hc_tui.engine.errors import BadInput, GameError, Refusal
from hc_tui.engine.options import OFF, ON
from hc_tui.match.match import Match
from hc_tui.player.profile import recorded_progress
from hc_tui.player.progress import vetted
from hc_tui.storage import savefile
from hc_tui.storage.lock import SaveLock
from hc_tui.storage.snapshot import SaveSnapshot
from hc_tui.storage.store import fingerprint

__all__ = ["Choices", "Event", "Game", "GameError", "Odds", "Refusal", "Result", "open_game", "scenarios", "start_game"]

_WORKING_COPY = f"game{savefile.SUFFIX}"


def scenarios() -> list[str]:
    """The ids of those that are shipped."""
    return [entry.id for entry in index.shipped()]


def start_game(
    scenario: str | os.PathLike[str],
    *,
    side: str | None = None,
    level: str = STAFF_LEVEL,
    seed: int | None = None,
    options: Mapping[str, str | int | bool] | None = None,
) -> Game:
    loaded = load_scenario(os.fspath(scenario))
    words = {key: (ON if v else OFF) if isinstance(v, bool) else str(v) for key, v in (options or {}).items()}
    setup = vetted(loaded, agree(loaded, side and str(side), str(level), words, seed), recorded_progress)
    folder = TemporaryDirectory()
    return Game(OnDisk(Match.begin(loaded, setup, SaveLock(Path(folder.name, _WORKING_COPY))), folder, {}))


def open_game(path: str | os.PathLike[str]) -> Game:
    origin = Path(path).expanduser().resolve()
    own = {}
    with suppress(OSError):
        own[origin] = fingerprint(origin)
    if SaveSnapshot.read(origin).setup.players:
        raise BadInput(f"{origin} is a game between two players on a host.")
    folder = TemporaryDirectory()
    return Game(OnDisk(Match.copy_of(origin, SaveLock(Path(folder.name, _WORKING_COPY))), folder, own))
