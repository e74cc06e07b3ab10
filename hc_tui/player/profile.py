"""One player's things on this machine."""

import os
import shlex
import time
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from hc_tui.catalog.index import APP_NAME, CHECKOUT
from hc_tui.catalog.loading import LoadedScenario
from hc_tui.catalog.setup import GameSetup, random_seed, random_token
from hc_tui.catalog.tutorials import SEQUELS
from hc_tui.engine.decisions import STAFF_LEVEL, Outcome
from hc_tui.engine.errors import GameError
from hc_tui.match.match import Match
from hc_tui.match.seat import Seat
from hc_tui.player import daily
from hc_tui.player.progress import Progress, vetted
from hc_tui.sides import Side
from hc_tui.storage import relocation
from hc_tui.storage.folder import Listing, SaveFolder, listing_of
from hc_tui.storage.lock import SaveLock
from hc_tui.storage.savefile import read_summary
from hc_tui.storage.snapshot import SaveSnapshot

if TYPE_CHECKING:
    from hc_tui.match.worker import Worker
    from hc_tui.player.lobby import Lobby
    from hc_tui.player.records import Record, RecordBook
    from hc_tui.review.history import History

_ADDRESSES = "moved-saves.json"
_RECORDS = "records.sqlite"


class Profile:
    lobby: "Lobby | None" = None
    """On a host, the other players."""
    worker: "Worker | None" = None
    """The pool that thinks for them all."""
    player = ""
    """Their name there."""

    def __init__(self, saves: Path, config: Path | None = None, data: Path | None = None) -> None:
        """Given only `saves`, everything is kept there."""
        self.saves = SaveFolder(saves, (data or config or saves) / "last-opened.json", data and data / _ADDRESSES)
        self.settings_path = (config or saves) / "settings.toml"
        self.records_path = (data or saves) / _RECORDS

    @classmethod
    def local(cls) -> "Profile":
        data, chosen = platformdirs.user_data_path(APP_NAME), os.environ.get("HC_TUI_SAVES")
        saves = Path(chosen).expanduser().absolute() if chosen else data / "saves"
        if CHECKOUT and not chosen:
            relocation.move_games(CHECKOUT / "saves", saves, data / _ADDRESSES)
        return cls(saves, platformdirs.user_config_path(APP_NAME), data)

    def new_game(self, loaded: LoadedScenario, setup: GameSetup, name: str | None = None) -> Seat:
        """Begin a game, at the player's first decision. It never takes the place of a save."""
        setup = vetted(loaded, setup, self.progress)
        lock = self.saves.claim_like(loaded.scenario.id.rpartition("/")[2]) if name is None else self.saves.claim(name)
        return self._begin(loaded, setup, lock)

    def play_on(self, history: "History", position: int, side: Side) -> Seat:
        """A new game from a position of another, with dice of its own. The staff stands in for a distant player."""
        from hc_tui.review.evidence import state_at

        was, seed = history.setup, random_seed()
        setup = GameSetup(
            options=was.options,
            seed=str(seed),
            computers={side.enemy: STAFF_LEVEL} if was.players else was.computers,
            commander=self.player or was.commander,
            token=random_token(),
            played_on=True,
        )
        state = state_at(history, position, seed)
        lock = self.saves.claim_like(f"{history.loaded.scenario.id.rpartition('/')[2]}-again")
        return self._seated(Match.begin(history.loaded, setup, lock, state))

    def resume(self, path: Path) -> Seat:
        # It is read before it is locked, since a lock would leave a file beside an example.
        summary = read_summary(path)
        if summary.example and summary.result:
            return Seat(Match.resume(SaveLock(path, held=False)))
        if summary.example:
            match = Match.copy_of(path, self.saves.claim_like(path.stem))
            match.notices.append(f"That is an example, so you are playing your own copy of it, '{match.lock.name}'.")
        else:
            match = Match.resume(SaveLock(path))
        if isinstance(match.decision, Outcome):
            self._record(match)
        return self._seated(match)

    def recover(self, path: Path) -> Seat:
        """Resume from the previous copy of a save."""
        return self._seated(Match.recover(SaveLock(path)))

    def delete(self, path: Path) -> None:
        # A finished game that has not reached the records yet could not be found again.
        with suppress(GameError):
            self.records()
        self.saves.delete(path)

    def daily_game(self, today: date | None = None) -> Seat:
        """The day's battle: the attempt in hand, or else a new one."""
        day = today or daily.today()
        if unfinished := next((each for each in daily.attempts(self.saves, day) if each.status == "playing"), None):
            return self.resume(unfinished.path)
        loaded, setup = self._daily_battle(day)
        seat = self._begin(loaded, setup, self.saves.claim_like(daily.save_name(day)))
        with suppress(GameError):
            self._book().note_daily(day, self.player)
        return seat

    def daily_tried(self, today: date | None = None) -> bool:
        """Whether the day's battle has been begun. Its save and the records each remember, in case one is lost."""
        day = today or daily.today()
        if daily.attempts(self.saves, day):
            return True
        try:
            return self.records_path.exists() and self._book().has_daily(day, self.player)
        except (GameError, OSError):
            return False

    def is_new(self) -> bool:
        """Whether this player has yet to begin any game but a tutorial."""
        if not all(each.summary and each.summary.scenario in SEQUELS for each in self.saves.listings()):
            return False
        try:
            return not self.records_path.exists() or all(each.scenario in SEQUELS for each in self.records())
        except GameError:
            return False

    def records(self) -> list["Record"]:
        """Every finished game, with any that a crash or a locked file kept out of the records at the time."""
        book = self._book()
        known = {record.digest for record in book.records() if record.is_measured}
        for listing in reversed(self._own_games()):
            if listing.summary and listing.summary.result and listing.summary.digest not in known:
                with suppress(GameError):
                    book.add(SaveSnapshot.read(listing.path), listing.modified)
        return book.records()

    def progress(self, loaded: LoadedScenario) -> Progress:
        """A player whose records cannot be read can still play, as a beginner."""
        try:
            self.records()
            return self._book().progress(loaded.scenario.id, self.player)
        except GameError:
            return Progress()

    def history_of(self, record: "Record") -> "History":
        """It may have been renamed since, and its name given to another game."""
        from hc_tui.review.history import History

        listings = (*self._own_games(), *([] if self.lobby else [listing_of(Path(record.path))]))
        finished = [(listing.path, summary) for listing in listings if (summary := listing.summary) and summary.result]
        for path in (path for path, summary in finished if summary.digest == record.digest):
            return History.read(path)
        # A game that was recorded after its save had been migrated has another digest than its header gives.
        for path in (path for path, summary in finished if summary.result == record.result):
            with suppress(GameError):
                if (game := SaveSnapshot.read(path)).codec.digest(game.state) == record.digest:
                    return History.read(path)
        raise GameError(f"This game's save, '{Path(record.path).stem}', is no longer there.")

    def way_back(self, seat: Seat, flag: str = "") -> str:
        """How to go on with a game that has been left. `flag` is the mode that it was played in."""
        path = seat.path.absolute()
        if flag or path.parent != self.saves.path:
            return f"Saved. To go on, run: hc-tui resume {f'{flag} '.lstrip()}{shlex.quote(str(path))}"
        return f"Saved. Choose Continue on the title screen, or run: hc-tui resume {shlex.quote(seat.name)}"

    def way_to_debrief(self, seat: Seat) -> str:
        """For a game in plain lines, which ends with its result."""
        path = seat.path.absolute()
        name = seat.name if path.parent == self.saves.path else str(path)
        return f"For a debrief, run: hc-tui debrief {shlex.quote(name)}"

    def _own_games(self) -> list[Listing]:
        return [each for each in self.saves.listings() if not (each.summary and each.summary.example)]

    def _daily_battle(self, day: date) -> tuple[LoadedScenario, GameSetup]:
        return daily.battle(day, retry=self.daily_tried(day), commander=self._last_commander())

    def _last_commander(self) -> str:
        """The name on the latest record that has one, for a game that is begun without the form."""
        try:
            named = [record for record in self._book().records() if record.commander]
        except GameError:
            return ""
        return max(named, key=lambda record: record.ended).commander if named else ""

    def _begin(self, loaded: LoadedScenario, setup: GameSetup, lock: SaveLock) -> Seat:
        seat = self._seated(Match.begin(loaded, setup, lock))
        while seat.waiting:
            seat.collect(seat.wait())
        return seat

    def _seated(self, match: Match) -> Seat:
        if not isinstance(match.decision, Outcome):
            self.saves.note_opened(match.lock.path)
        return Seat(match, self._record)

    def _record(self, match: Match) -> None:
        # Play must go on whatever is wrong with the records, and `records` will find the save later.
        with suppress(GameError):
            self._book().add(match.snapshot(), time.time())

    def _book(self) -> "RecordBook":
        # Imported late, so that starting a game does not wait for SQLite.
        from hc_tui.player.records import RecordBook

        return RecordBook(self.records_path)


def recorded_progress(loaded: LoadedScenario) -> Progress:
    """The local player's, for a program: unlike a profile, it makes no records and moves no saves."""
    from hc_tui.player.records import RecordBook

    with suppress(GameError, OSError):
        if (path := platformdirs.user_data_path(APP_NAME) / _RECORDS).exists():
            return RecordBook(path).progress(loaded.scenario.id)
    return Progress()
