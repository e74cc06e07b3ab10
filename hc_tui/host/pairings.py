"""Offers and games between two players, as the host's database has them. The play itself is in each game's save."""

import json
import sqlite3
from collections.abc import Callable, Mapping

from attrs import frozen

from hc_tui.engine.errors import GameError
from hc_tui.host.home import Home
from hc_tui.sides import Side
from hc_tui.storage.lock import SaveLock

GONE = "That game is no longer there."


@frozen(kw_only=True)
class Booking:
    number: int
    scenario: str
    title: str
    options: Mapping[str, str]
    challenger: str
    begun: bool
    names: Mapping[Side, str]
    """An open seat's is empty."""
    barring: frozenset[Side]
    """The sides that forbid spectators."""
    gone: frozenset[Side]
    """The sides whose players have cleared it from their lists, or have been removed."""

    def side_of(self, name: str) -> Side | None:
        return next((side for side in Side if self.names[side] == name and side not in self.gone), None)


class Pairings:
    def __init__(self, home: Home) -> None:
        self._home = home

    def all(self) -> list[Booking]:
        with self._home.database() as database:
            return _bookings(database)

    def get(self, number: int) -> Booking:
        with self._home.database() as database:
            return _booking(database, number)

    def offer(self, scenario: str, title: str, options: Mapping[str, str], side: Side, name: str, other: str) -> None:
        with self._home.database(writing=True) as database:
            query = "INSERT INTO pairings (scenario, title, options, challenger) VALUES (?, ?, ?, ?)"
            number = database.execute(query, (scenario, title, json.dumps(options), name)).lastrowid
            seats = [(number, side, name), (number, side.enemy, other)]
            database.executemany("INSERT INTO seats (number, side, name) VALUES (?, ?, ?)", seats)

    def accept(self, number: int, name: str, begin: Callable[[Mapping[Side, str]], None]) -> None:
        """Of two who accept at once, one gets the seat. `begin` makes the save, and if it fails the offer stands."""
        with self._home.database(writing=True) as database:
            booking = _booking(database, number)
            side = booking.side_of(name) or booking.side_of("")
            if booking.begun or not side:
                raise GameError("Someone else has taken that game.")
            begin({**booking.names, side: name})
            database.execute("UPDATE seats SET name = ? WHERE number = ? AND side = ?", (name, number, side))
            database.execute("UPDATE pairings SET begun = 1 WHERE number = ?", (number,))

    def bar(self, number: int, side: Side, barred: bool) -> None:
        with self._home.database(writing=True) as database:
            database.execute("UPDATE seats SET barred = ? WHERE number = ? AND side = ?", (barred, number, side))

    def leave(self, number: int, side: Side, begun: bool) -> None:
        """An offer goes when either player leaves it, and a game with its files when both have."""
        with self._home.database(writing=True) as database:
            if (booking := _booking(database, number)).begun != begun:
                raise GameError("That game has just been accepted.")
            database.execute("UPDATE seats SET gone = 1 WHERE number = ? AND side = ?", (number, side))
            if not begun or side.enemy in booking.gone:
                database.execute("DELETE FROM pairings WHERE number = ?", (number,))
                with SaveLock(self._home.save_of(number)) as lock:
                    lock.delete()


def _booking(database: sqlite3.Connection, number: int) -> Booking:
    if not (found := _bookings(database, number)):
        raise GameError(GONE)
    return found[0]


def _bookings(database: sqlite3.Connection, number: int | None = None) -> list[Booking]:
    query = "SELECT * FROM pairings JOIN seats USING (number) WHERE ?1 IS NULL OR number = ?1 ORDER BY number DESC"
    games: dict[int, dict[Side, sqlite3.Row]] = {}
    for row in database.execute(query, (number,)):
        games.setdefault(row["number"], {})[Side(row["side"])] = row
    return [
        Booking(
            **{key: seats[Side.AXIS][key] for key in ("number", "scenario", "title", "challenger")},
            options=json.loads(seats[Side.AXIS]["options"]),
            begun=bool(seats[Side.AXIS]["begun"]),
            names={side: seat["name"] for side, seat in seats.items()},
            barring=frozenset(side for side, seat in seats.items() if seat["barred"]),
            gone=frozenset(side for side, seat in seats.items() if seat["gone"]),
        )
        for seats in games.values()
    ]
