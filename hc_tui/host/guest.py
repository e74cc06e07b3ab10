"""One player's things on a host."""

from datetime import date

from attrs import evolve

from hc_tui.catalog.loading import Box
from hc_tui.engine.errors import GameError
from hc_tui.host.home import PATIENCE_SECONDS, Home
from hc_tui.host.lobby import HostLobby
from hc_tui.match import daily
from hc_tui.match.profile import Profile
from hc_tui.match.records import RecordBook
from hc_tui.match.saves import Listing, listing_of
from hc_tui.match.seat import Seat
from hc_tui.match.terms import Terms


class Guest(Profile):
    lobby: HostLobby

    def __init__(self, home: Home, name: str, most_saves: int) -> None:
        super().__init__(home.folder_of(name) / "saves", home.folder_of(name))
        self.player, self.records_path = name, home.database_path
        self.lobby = HostLobby(home, name, self._need_room, self._record)
        self._home, self._most_saves = home, most_saves

    def new_game(self, box: Box, terms: Terms, name: str | None = None) -> Seat:
        self._need_room()
        return super().new_game(box, evolve(terms, commander=self.player), name)

    def way_back(self, seat: Seat, flag: str = "") -> str:
        return f"Saved. {'It will be here when you come back.' if flag else 'Connect again to go on.'}" * bool(
            seat.side
        )

    def _need_room(self) -> None:
        if len(self.saves.listings()) + len(self.lobby.commitments()) >= self._most_saves:
            raise GameError(f"You have this host's limit of {self._most_saves} games. Delete one to make room.")

    def _own_games(self) -> list[Listing]:
        shared = (self._home.save_of(booking.number) for booking in self.lobby.commitments() if booking.begun)
        return [*self.saves.listings(), *map(listing_of, shared)]

    def _daily_battle(self, day: date) -> tuple[Box, Terms]:
        self._need_room()
        return daily.battle(day, self.daily_tried(day), self.player, self._home.salt)

    def _book(self) -> RecordBook:
        return RecordBook(self.records_path, PATIENCE_SECONDS)
