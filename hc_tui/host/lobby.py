"""A host's other players, as one player finds them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from attrs import evolve

from hc_tui.catalog.loading import LoadedScenario, load_scenario
from hc_tui.catalog.setup import GameSetup, random_seed, random_token
from hc_tui.engine.errors import BadInput, GameError
from hc_tui.engine.options import settle
from hc_tui.host import presence
from hc_tui.host.accounts import ANYONE, Accounts
from hc_tui.host.home import Home
from hc_tui.host.pairings import GONE, Booking, Pairings
from hc_tui.host.public_keys import fingerprint_of
from hc_tui.match.match import Match
from hc_tui.match.seat import Seat
from hc_tui.match.shared_seat import SharedSeat
from hc_tui.match.worker import Worker
from hc_tui.player.lobby import Pairing, Standing
from hc_tui.player.settings import load_settings
from hc_tui.sides import Side
from hc_tui.storage import recovery
from hc_tui.storage.folder import Listing, SaveFolder, listing_of
from hc_tui.storage.lock import SaveLock

_FORBIDDEN = "That game is closed to spectators."


class HostLobby:
    """A game between two players is known by its number, and one against the computer by its player's name."""

    def __init__(
        self,
        home: Home,
        name: str,
        need_room: Callable[[], None],
        ended: Callable[[Match], None],
        worker: Worker | None,
    ) -> None:
        """`need_room` refuses one game more than a player may keep."""
        self.name = name
        self._home, self._need_room, self._ended, self._worker = home, need_room, ended, worker
        self._accounts, self._pairings = Accounts(home), Pairings(home)

    def online(self) -> Sequence[str]:
        return presence.others_online(self._home, self.name)

    def pairings(self, own_only: bool = False) -> Sequence[Pairing]:
        bookings = (each for each in self._pairings.all() if each.side_of(self.name) or not own_only)
        booked = filter(None, map(self._pairing, bookings))
        return sorted(
            [*booked, *(() if own_only else self._solo_games())],
            key=lambda pairing: list(Standing).index(pairing.standing),
        )

    def commitments(self) -> list[Booking]:
        """The player's own offers and games. A challenge to them costs them nothing until they accept it."""
        own = (booking for booking in self._pairings.all() if booking.side_of(self.name))
        return [booking for booking in own if booking.begun or booking.challenger == self.name]

    def offer(self, loaded: LoadedScenario, side: Side, options: Mapping[str, str], opponent: str) -> None:
        if (other := opponent and self._accounts.known(opponent)) == self.name:
            raise BadInput("You cannot challenge yourself.")
        if loaded.scenario.only_side not in (None, side):
            raise BadInput(f"Whoever offers {loaded.scenario.title} takes the {side.enemy.noun}.")
        self._need_room()
        offered = loaded.ruleset.options(loaded.scenario)
        settled = settle(offered, options)
        changed = {option.key: settled[option.key] for option in offered if settled[option.key] != option.default}
        self._pairings.offer(loaded.scenario.id, loaded.scenario.title, changed, side, self.name, other)

    def sit(self, pairing_id: str, go_back: bool = False) -> Seat:
        if not pairing_id[:1].isdigit():
            return self._watch_solo(pairing_id)
        if not (booking := self._booking(pairing_id)).begun:
            booking = self._accept(booking)
        path = self._home.save_of(booking.number)
        if not (side := booking.side_of(self.name)):
            if booking.barring:
                raise GameError(_FORBIDDEN)
            return SharedSeat(path, None, may_look=lambda: not self._pairings.get(booking.number).barring)
        asks = partial(self._asks_reactions, other := booking.names[side.enemy])
        try:
            with recovery.offered_in_errors(path):
                seat = SharedSeat(
                    path,
                    side,
                    ended=self._ended,
                    other_asks=asks,
                    other_is_here=partial(presence.is_online, self._home, other),
                )
            seat.worker = self._worker
            return seat
        except recovery.Recoverable:
            if not go_back:
                raise
        Match.recover(SaveLock(path)).close()
        return self.sit(pairing_id)

    def dismiss(self, pairing_id: str) -> None:
        booking, side = self._own(pairing_id)
        if booking.begun and listing_of(self._home.save_of(booking.number)).status == "playing":
            raise BadInput("That game is still being played. Open it to resign.")
        self._pairings.leave(booking.number, side, booking.begun)

    def bar_spectators(self, pairing_id: str | None, barred: bool) -> None:
        if pairing_id is None:
            self._accounts.bar(self.name, barred)
        else:
            booking, side = self._own(pairing_id)
            self._pairings.bar(booking.number, side, barred)

    def bars_spectators_from_solo(self) -> bool:
        return self.name in self._accounts.barring()

    def fingerprints(self) -> Sequence[str]:
        return self._accounts.fingerprints(self.name)

    def add_key(self, line: str) -> None:
        self._accounts.add_key(self.name, fingerprint_of(line))

    def remove_key(self, fingerprint: str) -> None:
        self._accounts.remove_key(self.name, fingerprint)

    def _booking(self, pairing_id: str) -> Booking:
        if not (pairing_id.isascii() and pairing_id.isdigit() and len(pairing_id) < 10):
            raise GameError(GONE)
        return self._pairings.get(int(pairing_id))

    def _own(self, pairing_id: str) -> tuple[Booking, Side]:
        booking = self._booking(pairing_id)
        if not (side := booking.side_of(self.name)):
            raise BadInput("That game is not yours.")
        return booking, side

    def _accept(self, booking: Booking) -> Booking:
        if booking.challenger == self.name:
            raise GameError("Nobody has accepted that game yet. The title screen will say when it is your move.")
        self._need_room()
        try:
            loaded = load_scenario(booking.scenario)
            options = settle(loaded.ruleset.options(loaded.scenario), booking.options)
        except BadInput:
            raise GameError("That scenario has been changed or taken off this host since it was offered.") from None
        setup = GameSetup(options=options, seed=str(random_seed()), token=random_token(), sealed=True)

        def begin(players: Mapping[Side, str]) -> None:
            Match.begin(
                loaded, evolve(setup, players=dict(players)), SaveLock(self._home.save_of(booking.number))
            ).close()

        self._pairings.accept(booking.number, self.name, begin)
        return self._pairings.get(booking.number)

    def _pairing(self, booking: Booking) -> Pairing | None:
        side = booking.side_of(self.name)
        if not booking.begun:
            mine = Standing.OFFERED if booking.challenger == self.name else Standing.CHALLENGED
            standing = mine if side else Standing.OPEN if booking.side_of("") else None
            detail = f"Options: {', '.join(map('='.join, booking.options.items())) or 'the usual'}."
        elif side or not (booking.barring or booking.gone):
            listing = listing_of(self._home.save_of(booking.number))
            standing, detail = _standing(listing, side), _detail(listing)
        else:
            return None
        if standing is None:
            return None
        return Pairing(
            id=str(booking.number),
            title=booking.title,
            players={each: name or ANYONE for each, name in booking.names.items()},
            standing=standing,
            detail=detail,
            barred=side in booking.barring,
        )

    def _solo_games(self) -> Iterator[Pairing]:
        barring = self._accounts.barring()
        for name in (name for name in self.online() if name not in barring):
            if (listing := self._solo_game(name)) and (summary := listing.summary):
                players = {side: name if summary.seating in (side, "both") else "computer" for side in Side}
                yield Pairing(
                    id=name, title=summary.title, players=players, standing=Standing.WATCHABLE, detail=_detail(listing)
                )

    def _solo_game(self, name: str) -> Listing | None:
        """Their latest. Watching the daily battle would be a rehearsal."""
        listing = SaveFolder(self._home.folder_of(name) / "saves").latest_unfinished()
        return listing if listing and listing.summary and not listing.summary.daily else None

    def _watch_solo(self, name: str) -> Seat:
        if name not in self.online() or not (listing := self._solo_game(name)):
            raise GameError("That player is not here, or is playing nothing that can be watched.")
        if name in self._accounts.barring():
            raise GameError(_FORBIDDEN)
        return SharedSeat(listing.path, None, may_look=lambda: name not in self._accounts.barring())

    def _asks_reactions(self, name: str) -> bool:
        return load_settings(self._home.folder_of(name) / "settings.toml")[0].ask_reactions


def _standing(listing: Listing, side: Side | None) -> Standing | None:
    if side is None:
        return Standing.WATCHABLE if listing.status == "playing" else None
    if not listing.summary or listing.summary.result:
        return Standing(listing.status)
    return Standing.YOUR_MOVE if listing.summary.to_decide == side else Standing.THEIR_MOVE


def _detail(listing: Listing) -> str:
    progress = listing.summary.progress if listing.summary else "its save cannot be read"
    return f"{progress[:1].upper()}{progress[1:]}."
