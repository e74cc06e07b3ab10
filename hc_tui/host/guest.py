"""One player's things on a host."""

from datetime import date

from attrs import evolve

from hc_tui.catalog.loading import LoadedScenario
from hc_tui.catalog.setup import GameSetup
from hc_tui.engine.errors import GameError
from hc_tui.engine.measures import counted
from hc_tui.host.accounts import Accounts
from hc_tui.host.home import PATIENCE_SECONDS, Home
from hc_tui.host.lobby import HostLobby
from hc_tui.match.match import Match
from hc_tui.match.seat import Seat
from hc_tui.match.worker import Worker
from hc_tui.player import daily
from hc_tui.player.profile import Profile
from hc_tui.player.records import Record, RecordBook
from hc_tui.review.history import History
from hc_tui.sides import Side
from hc_tui.storage.folder import Listing, listing_of


class Guest(Profile):
    lobby: HostLobby

    def __init__(self, home: Home, name: str, most_saves: int, worker: Worker | None = None) -> None:
        super().__init__(home.folder_of(name) / "saves", home.folder_of(name))
        self.player, self.records_path = name, home.database_path
        self.lobby = HostLobby(home, name, self._need_room, self._record, worker)
        self._home, self._most_saves, self.worker = home, most_saves, worker

    def new_game(self, loaded: LoadedScenario, setup: GameSetup, name: str | None = None) -> Seat:
        self._need_room()
        return super().new_game(loaded, evolve(setup, commander=self.player), name)

    def play_on(self, history: History, position: int, side: Side) -> Seat:
        self._need_room()
        return super().play_on(history, position, side)

    def way_back(self, seat: Seat, flag: str = "") -> str:
        if not seat.side:
            return ""
        return f"Saved. {'It will be here when you come back.' if flag else 'Connect again to go on.'}"

    def way_to_debrief(self, seat: Seat) -> str:
        return f"For a debrief, type 'debrief {seat.name}'." if seat.is_solo and seat.side else ""

    def _need_room(self) -> None:
        if len(self.saves.listings()) + len(self.lobby.commitments()) >= self._most_saves:
            raise GameError(
                f"You have this host's limit of {counted(self._most_saves, 'game')}. Delete one to make room."
            )

    def _seated(self, match: Match) -> Seat:
        seat = super()._seated(match)
        seat.worker = self.worker
        return seat

    def _own_games(self) -> list[Listing]:
        shared = (self._home.save_of(booking.number) for booking in self.lobby.commitments() if booking.begun)
        return [*self.saves.listings(), *map(listing_of, shared)]

    def _daily_battle(self, day: date) -> tuple[LoadedScenario, GameSetup]:
        self._need_room()
        if other := next(
            (name for name in Accounts(self._home).aliases(self.player) if self._book().has_daily(day, name)), None
        ):
            raise GameError(f"Your key has begun today's battle as {other}, so it can play it only under that name.")
        battle = daily.battle(day, self._book().has_daily(day, self.player), self.player, self._home.salt)
        # A try that could not be noted would be a rehearsal.
        self._book().note_daily(day, self.player)
        return battle

    def history_of(self, record: Record) -> History:
        if self.player not in record.players:
            raise GameError("That is another player's game, which only they can open.")
        return super().history_of(record)

    def _book(self) -> RecordBook:
        return RecordBook(self.records_path, PATIENCE_SECONDS)
