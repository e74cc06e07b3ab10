"""The players of a host, and the keys that prove who they are."""

import re
import time

from attrs import frozen

from hc_tui.engine.errors import BadInput, unknown
from hc_tui.host.home import Home
from hc_tui.host.limits import MOST_KEYS, MOST_PLAYERS

NAME_RULE = "A name is up to 24 letters from a to z, digits, dashes and underscores, and starts with a letter."
ANYONE = "anyone"
_NAME = re.compile(r"[a-z][a-z0-9_-]{0,23}")


@frozen
class Account:
    name: str
    joined: int
    seen: int
    """Seconds since 1970."""
    fingerprints: tuple[str, ...]


def canonical(name: str) -> str:
    """The one spelling of a name, which is also that of the player's folder."""
    if not (name.isascii() and _NAME.fullmatch(name.lower())) or name.lower() == ANYONE:
        raise BadInput(f"'{ANYONE}' is reserved. Choose another name." if name.lower() == ANYONE else NAME_RULE)
    return name.lower()


class Accounts:
    def __init__(self, home: Home) -> None:
        self._home = home

    def all(self) -> list[Account]:
        with self._home.database() as database:
            query = """SELECT name, joined, seen, group_concat(fingerprint) FROM players LEFT JOIN keys USING (name)
                       GROUP BY name ORDER BY name"""
            rows = database.execute(query).fetchall()
        return [
            Account(name, joined, seen, tuple(keys.split(",") if keys else ())) for name, joined, seen, keys in rows
        ]

    def known(self, name: str) -> str:
        """The name of a player who exists."""
        if (name := name.lower()) not in (names := [account.name for account in self.all()]):
            raise BadInput(unknown("player", name, names))
        return name

    def fingerprints(self, name: str) -> list[str]:
        with self._home.database() as database:
            return [row[0] for row in database.execute("SELECT fingerprint FROM keys WHERE name = ?", (name,))]

    def aliases(self, name: str) -> list[str]:
        """The other names that one of its keys has."""
        with self._home.database() as database:
            query = "SELECT b.name FROM keys a JOIN keys b USING (fingerprint) WHERE a.name = ?1 AND b.name != ?1"
            return [row[0] for row in database.execute(query, (name,))]

    def bind(self, name: str, fingerprint: str) -> bool:
        """Give a name that has no key to one that has proved itself. False if the name is another key's."""
        if fingerprint in self.fingerprints(name):
            return True
        self.enrol(name)
        with self._home.database(writing=True) as database:
            query = "INSERT INTO keys SELECT ?1, ?2 WHERE NOT EXISTS (SELECT 1 FROM keys WHERE name = ?1)"
            database.execute(query, (name, fingerprint))
        return fingerprint in self.fingerprints(name)

    def enrol(self, name: str) -> None:
        """Note that a player has come, whether or not for the first time."""
        with self._home.database(writing=True) as database:
            now = int(time.time())
            if not database.execute("UPDATE players SET seen = ? WHERE name = ?", (now, name)).rowcount:
                if database.execute("SELECT count(*) FROM players").fetchone()[0] >= MOST_PLAYERS:
                    raise BadInput(f"This host has its limit of {MOST_PLAYERS:,} players, and can take no new names.")
                database.execute("INSERT INTO players (name, joined, seen) VALUES (?, ?, ?)", (name, now, now))

    def add_key(self, name: str, fingerprint: str) -> None:
        if len(self.fingerprints(name)) >= MOST_KEYS:
            raise BadInput(f"You have the limit of {MOST_KEYS} keys. Remove one first.")
        with self._home.database(writing=True) as database:
            database.execute("INSERT OR IGNORE INTO keys VALUES (?, ?)", (name, fingerprint))

    def remove_key(self, name: str, fingerprint: str) -> None:
        with self._home.database(writing=True) as database:
            database.execute("DELETE FROM keys WHERE name = ? AND fingerprint = ?", (name, fingerprint))
            if not database.execute("SELECT 1 FROM keys WHERE name = ?", (name,)).fetchone():
                raise BadInput("That is your only key. Without it, anyone could take your name.")

    def reset(self, name: str, fingerprint: str | None) -> None:
        """Replace every key. With none, the next to prove itself takes the name and its games."""
        with self._home.database(writing=True) as database:
            database.execute("DELETE FROM keys WHERE name = ?", (name,))
            if fingerprint:
                database.execute("INSERT INTO keys VALUES (?, ?)", (name, fingerprint))

    def remove(self, name: str) -> None:
        with self._home.database(writing=True) as database:
            database.execute("DELETE FROM players WHERE name = ?", (name,))

    def barring(self) -> set[str]:
        """Those who forbid spectators at their games against the computer."""
        with self._home.database() as database:
            return {row[0] for row in database.execute("SELECT name FROM players WHERE barred")}

    def bar(self, name: str, barred: bool) -> None:
        with self._home.database(writing=True) as database:
            database.execute("UPDATE players SET barred = ? WHERE name = ?", (barred, name))
