"""Finished games, kept in SQLite, and their ranks."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date
from itertools import groupby
from pathlib import Path

from attrs import astuple, evolve, fields, fields_dict, frozen

from hc_tui.engine.decisions import CareerSummary
from hc_tui.engine.errors import GameError
from hc_tui.engine.serialization import structured
from hc_tui.player.progress import Progress
from hc_tui.sides import Side
from hc_tui.storage.savefile import MISSHAPEN
from hc_tui.storage.snapshot import SaveSnapshot

DAILY = "Daily battle"
UNKNOWN = "?"
"""The unit of a record that was made without one, until its save is read again."""

_SCHEMA = """
CREATE TABLE IF NOT EXISTS games (
    token TEXT PRIMARY KEY, ended INTEGER NOT NULL, scenario TEXT NOT NULL, title TEXT NOT NULL, daily TEXT NOT NULL,
    commander TEXT NOT NULL, axis TEXT NOT NULL, allies TEXT NOT NULL,
    seating TEXT NOT NULL, level TEXT NOT NULL, difficulty INTEGER NOT NULL,
    seed TEXT NOT NULL, result TEXT NOT NULL, success INTEGER NOT NULL, lead INTEGER NOT NULL,
    turns INTEGER NOT NULL, unranked TEXT NOT NULL, path TEXT NOT NULL, digest TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS measures (token TEXT PRIMARY KEY, unit TEXT NOT NULL, variant TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS careers (
    token TEXT PRIMARY KEY, side TEXT NOT NULL, command TEXT NOT NULL, length INTEGER NOT NULL,
    posting INTEGER NOT NULL, battles INTEGER NOT NULL, victories INTEGER NOT NULL, ending TEXT NOT NULL,
    is_cut_short INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS openings (
    token TEXT NOT NULL, option TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (token, option)
);
CREATE TABLE IF NOT EXISTS dailies (day TEXT NOT NULL, player TEXT NOT NULL, PRIMARY KEY (day, player));
"""


@frozen(kw_only=True)
class Record:
    token: str
    ended: int
    """Seconds since 1970."""
    scenario: str
    title: str
    daily: str
    commander: str
    axis: str
    allies: str
    """The names of two players on a host, who have no `commander`."""
    seating: str
    level: str
    difficulty: int
    """The level's place among the rule set's, from 1, or 0 if it has none."""
    seed: str
    result: str
    success: int
    """1 for the player's victory, 0 for a draw and -1 for a defeat."""
    lead: int
    """The player's margin. In hot seat, this and `success` are the first side's."""
    turns: int
    unranked: str
    """Why it has no rank, if it has none."""
    path: str
    digest: str
    unit: str = UNKNOWN
    """What the lead counts."""
    variant: str = ""
    career: CareerSummary | None = None

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.commander, self.axis, self.allies)))

    @property
    def careerist(self) -> str:
        """The name of the player whose career it was."""
        return self.commander or (self.allies if self.career and self.career.side is Side.ALLIES else self.axis)

    @property
    def is_measured(self) -> bool:
        return self.unit != UNKNOWN

    @property
    def contest(self) -> tuple[str, str, str]:
        """What it is ranked within. Rule sets have scenarios of the same title."""
        return (DAILY, "", self.variant) if self.daily else (self.title, self.scenario, self.variant)


_COLUMNS = ", ".join(name for name in fields_dict(Record) if name not in ("unit", "variant", "career"))
_DETAILS = ("measures", "careers", "openings")
"""The tables that say more of a game."""


class RecordBook:
    """Any fault in the file is a GameError."""

    def __init__(self, path: Path, patience: float = 0.25) -> None:
        """`patience` is the seconds to wait for another process that is writing."""
        self._path, self._patience = path, patience

    def add(self, game: SaveSnapshot, ended: float) -> None:
        """Record a finished game, unless it or a copy of it has been recorded."""
        *values, unit, variant, career = astuple(record := _record_of(game, ended))
        with self._opened() as database:
            if _insert(database, f"games ({_COLUMNS})", *values):
                if career:
                    _insert(database, "careers", record.token, *career)
                for key, value in _opened_by(game, record).items():
                    _insert(database, "openings", record.token, key, value)
            # A copy that finished otherwise has the same scenario and options, and so the same measure.
            _insert(database, "measures", record.token, unit, variant)

    def records(self) -> list[Record]:
        with self._opened() as database:
            query = (
                f"SELECT {_COLUMNS}, ifnull(unit, ?), ifnull(variant, '') FROM games LEFT JOIN measures USING (token)"
            )
            rows = database.execute(query, (UNKNOWN,)).fetchall()
            careers = {token: self._career(rest) for token, *rest in database.execute("SELECT * FROM careers")}
        kinds = {field.name: field.type for field in fields(Record) if field.name != "career"}
        if any([type(value) for value in row] != list(kinds.values()) for row in rows):
            raise self._fault("a record is damaged")
        records = (Record(**dict(zip(kinds, row, strict=True))) for row in rows)
        return [evolve(record, career=careers.get(record.token)) for record in records]

    def progress(self, scenario: str, player: str = "") -> Progress:
        """With no `player`, every game counts. One that was given up before any turn was fought does not."""
        theirs = "scenario = :scenario AND :player IN ('', commander, axis, allies)"
        terms = {"scenario": scenario, "player": player}
        with self._opened() as database:
            opened = database.execute(
                f"SELECT option, value FROM openings JOIN games USING (token) WHERE {theirs}", terms
            )
            finished = database.execute(f"SELECT 1 FROM games WHERE {theirs} AND turns > 0", terms)
            return Progress(frozenset(opened), bool(finished.fetchall()))

    def note_daily(self, day: date, player: str = "") -> None:
        with self._opened() as database:
            _insert(database, "dailies", day.isoformat(), player)

    def has_daily(self, day: date, player: str = "") -> bool:
        with self._opened() as database:
            query = "SELECT 1 FROM dailies WHERE day = ? AND player = ?"
            return bool(database.execute(query, (day.isoformat(), player)).fetchone())

    def forget(self, player: str) -> None:
        """Their name may be taken by someone else. Their first try at today's battle still counts as used."""
        with self._opened() as database:
            database.execute("DELETE FROM games WHERE commander = ?", (player,))
            for table in _DETAILS:
                database.execute(f"DELETE FROM {table} WHERE token NOT IN (SELECT token FROM games)")

    def _career(self, row: Sequence[object]) -> CareerSummary:
        try:
            stored = dict(zip(fields_dict(CareerSummary), row, strict=True))
            return structured(stored | {"is_cut_short": bool(stored["is_cut_short"])}, CareerSummary)
        except MISSHAPEN:
            raise self._fault("a career is damaged") from None

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, timeout=self._patience)) as database, database:
                database.executescript(_SCHEMA)
                yield database
        except (sqlite3.Error, OSError, UnicodeError) as error:
            raise self._fault(str(error)) from None

    def _fault(self, why: str) -> GameError:
        return GameError(f"Cannot use the records in {self._path}: {why}.")


def ranked(records: Iterable[Record]) -> list[tuple[int | None, Record]]:
    """Each contest's games, best first, and then those of its games that have no rank."""

    def merit(record: Record) -> tuple[object, ...]:
        contest = (not record.daily, record.contest, bool(record.unranked))
        if career := record.career:
            feats = -career.posting, -record.difficulty, -career.victories, -career.battles
            return *contest, -record.success, *feats, record.ended
        return *contest, -record.success, -record.difficulty, -record.lead, record.turns, record.ended

    return [
        (None if record.unranked else rank, record)
        for _, contest in groupby(sorted(records, key=merit), key=lambda record: record.contest)
        for rank, record in enumerate(contest, 1)
    ]


def _insert(database: sqlite3.Connection, table: str, *values: object) -> bool:
    """False if it has that row already."""
    query = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(values))})"
    return bool(database.execute(query, values).rowcount)


def _why_no_proof(game: SaveSnapshot) -> str:
    """Why a win would prove nothing, and so neither be ranked nor open anything."""
    setup, career = game.setup, game.outcome and game.outcome.career
    bars = {
        "it was played on from a debrief": setup.played_on,
        "two players": not setup.computers,
        f"the {setup.not_open} was not open": bool(setup.not_open),
        "its battles were cut short": bool(career and career.is_cut_short),
        "the opponent is only for testing": any(
            each not in game.loaded.ruleset.levels for each in setup.computers.values()
        ),
    }
    return next((why for why, holds in bars.items() if holds), "")


def _opened_by(game: SaveSnapshot, record: Record) -> dict[str, str]:
    """The next value of each ladder, after a win."""
    if record.success <= 0 or _why_no_proof(game):
        return {}
    ladders = (option for option in game.loaded.ruleset.options(game.loaded.scenario) if option.is_ladder)
    chosen = game.setup.options
    return {each.key: above for each in ladders if (above := each.after(chosen.get(each.key, each.default)))}


def _record_of(game: SaveSnapshot, ended: float) -> Record:
    setup, outcome, levels = game.setup, game.outcome, list(game.loaded.ruleset.levels)
    assert outcome
    side = setup.humans[0]
    level = setup.computers.get(side.enemy, "")
    bars = {
        "the seed was typed": setup.seed_typed,
        "it was resumed from a copy": setup.rewound,
        "not the day's first attempt": setup.retry,
    }
    return Record(
        token=setup.token or setup.seed,
        ended=int(ended),
        scenario=game.loaded.scenario.id,
        title=game.loaded.scenario.title,
        daily=setup.daily,
        commander=setup.commander,
        axis=setup.players.get(Side.AXIS, ""),
        allies=setup.players.get(Side.ALLIES, ""),
        seating=setup.seating,
        level=level,
        difficulty=levels.index(level) + 1 if level in levels else 0,
        seed="" if setup.sealed else setup.seed,
        result=outcome.text,
        success=outcome.winner.sign * side.sign if outcome.winner else 0,
        lead=outcome.margin * side.sign,
        turns=outcome.turns,
        unranked=_why_no_proof(game) or next((why for why, holds in bars.items() if holds), ""),
        path=str(game.path.absolute()),
        digest=game.codec.digest(game.state),
        unit=outcome.unit,
        variant=outcome.variant,
        career=outcome.career,
    )
