"""A host's folder, and its database."""

import os
import secrets
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import platformdirs

from hc_tui.catalog.index import APP_NAME
from hc_tui.engine.errors import GameError

VERSION = 1
PATIENCE_SECONDS = 20
"""For the database. When a crowd logs in on a busy machine, some wait many seconds for their turn."""
_FOLDERS = ("players", "games", "online", "logs")
_OTHERS = stat.S_IRWXG | stat.S_IRWXO

_SCHEMA = """
CREATE TABLE IF NOT EXISTS host (salt TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS players (
    name TEXT PRIMARY KEY, joined INTEGER NOT NULL, seen INTEGER NOT NULL, barred INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE IF NOT EXISTS keys (
    name TEXT NOT NULL REFERENCES players ON DELETE CASCADE, fingerprint TEXT NOT NULL, PRIMARY KEY (name, fingerprint)
);
CREATE TABLE IF NOT EXISTS pairings (
    number INTEGER PRIMARY KEY AUTOINCREMENT, scenario TEXT NOT NULL, title TEXT NOT NULL, options TEXT NOT NULL,
    challenger TEXT NOT NULL, begun INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE IF NOT EXISTS seats (
    number INTEGER NOT NULL REFERENCES pairings ON DELETE CASCADE, side TEXT NOT NULL, name TEXT NOT NULL,
    barred INTEGER NOT NULL DEFAULT 0, gone INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (number, side)
);
"""


def usual_folder() -> Path:
    return platformdirs.user_data_path(APP_NAME) / "host"


class Home:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.key_path = path / "host_key"
        self.database_path = path / "host.sqlite"
        self.logs = path / "logs"

    def set_up(self) -> "Home":
        """Make whatever is missing, and close it all to other users."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            if self.has_database():
                self._need_owner()
            else:
                # SQLite would make it readable by all. Its side files take the mode that this has.
                self.database_path.touch(0o600)
            for name in _FOLDERS:
                (self.path / name).mkdir(mode=0o700, exist_ok=True)
            self._close_to_others()
        except OSError as error:
            raise self._fault(error) from None
        with self.database(writing=True) as database:
            if (version := database.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
                raise GameError(f"{self.database_path} is in format {version}, and this hc-tui reads up to {VERSION}.")
            if not version:
                for statement in _SCHEMA.split(";"):
                    database.execute(statement)
                database.execute("INSERT INTO host VALUES (?)", (secrets.token_hex(16),))
                database.execute(f"PRAGMA user_version = {VERSION}")
        return self

    def has_database(self) -> bool:
        try:
            self.database_path.stat()
        except FileNotFoundError:
            return False
        except OSError as error:
            raise self._fault(error) from None
        return True

    @property
    def salt(self) -> str:
        with self.database() as database:
            return str(database.execute("SELECT salt FROM host").fetchone()[0])

    def folder_of(self, name: str) -> Path:
        return self.path / "players" / name

    def save_of(self, number: int) -> Path:
        return self.path / "games" / f"{number}.hcsave"

    @contextmanager
    def database(self, writing: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction. A writer's is taken at once, so that what it has read still holds when it writes."""
        try:
            with closing(
                sqlite3.connect(self.database_path, timeout=PATIENCE_SECONDS, isolation_level=None)
            ) as database:
                database.row_factory = sqlite3.Row
                database.execute("PRAGMA foreign_keys = ON")
                database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield database
                database.execute("COMMIT")
        except sqlite3.Error as error:
            raise GameError(f"The host cannot use {self.database_path}: {error}.") from None

    def _need_owner(self) -> None:
        """Even root must keep out, since the host could not write the files that it left."""
        if self.database_path.stat().st_uid != os.geteuid():
            raise GameError(
                f"{self.database_path} belongs to another user. Run this as the user who runs the host. "
                "If you are that user, have root give you the whole folder with chown -R."
            )

    def _close_to_others(self) -> None:
        """The folder itself keeps its mode: it may hold other things, and systemd resets it at each start."""
        files = (*self.path.glob(f"{self.database_path.name}*"), *self.path.glob(f"{self.key_path.name}*"))
        for path in (*files, *(self.path / name for name in _FOLDERS)):
            # A side file of the database may go at any moment.
            with suppress(FileNotFoundError):
                if (mode := stat.S_IMODE(path.stat().st_mode)) & _OTHERS:
                    path.chmod(mode & ~_OTHERS)

    def _fault(self, error: OSError) -> GameError:
        return GameError(f"Cannot keep the host's files in {self.path}: {error.filename}: {error.strerror}.")
