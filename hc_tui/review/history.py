"""A game's past, as a numbered run of positions. It is read from the journal, and no rule is run again."""

from collections.abc import Container, Iterable, Iterator, Sequence
from copy import copy
from functools import lru_cache
from itertools import chain, groupby, pairwise
from pathlib import Path
from typing import Any

from hc_tui.engine.events import Event
from hc_tui.engine.serialization import Plain, exactly
from hc_tui.sides import Side
from hc_tui.storage import journal, migrations, packing
from hc_tui.storage.differences import patched
from hc_tui.storage.journal import Entry, Tail
from hc_tui.storage.outline import When
from hc_tui.storage.ownership import own_part
from hc_tui.storage.savefile import MISSHAPEN
from hc_tui.storage.snapshot import SaveSnapshot

_UNKNOWN = When(1, 1, "")
_UNREADABLE = (*MISSHAPEN, *packing.UNREADABLE)


class History:
    """Position 0 is the opening, and each later one follows an order that was not undone.

    It shows what one side could see, or with no side, what a spectator could.
    """

    def __init__(self, game: SaveSnapshot, side: Side | None, watching: bool = False, tail: Tail | None = None) -> None:
        tail = tail or Tail()
        self.loaded, self.ruleset, self.outcome = game.loaded, game.loaded.ruleset, game.outcome
        self.side, self.players = side, game.setup.players
        self.commander, self.seating = game.setup.commander, game.setup.seating
        self.level = next(iter(game.setup.computers.values()), "")
        self.options = game.setup.options
        self.seed = game.setup.seed if self.outcome and not game.setup.sealed else None
        """Secret until the game ends, since it foretells every roll."""
        self.sealed = game.setup.sealed
        self.setup, self.codec = game.setup, game.codec
        self._game = game
        self._lost: set[int] = set()
        self._all, self._broken = _entries(game, tail)
        # Even the number of orders that the enemy gave out of sight would say something of its hidden units.
        self._places = [n for n, entry in enumerate(self._all) if not n or entry.outline.unseen in (None, side)]
        self._entries = [self._all[place] for place in self._places]
        if watching and not self.outcome:
            self._keep_what_was_told(tail)
        self._whens = list(_whens(self._entries))
        self.last = len(self._entries) - 1
        self.turns = _starts(self._whens)
        """The positions at which a side's turn, or its part of the set-up, begins."""
        self.battles = _starts(when.battle for when in self._whens)
        self._latest: tuple[int, Plain] | None = None
        self.view = lru_cache(maxsize=8)(self._view)

    @classmethod
    def read(cls, path: Path) -> "History":
        return cls(game := SaveSnapshot.read(path), game.setup.soloist)

    @property
    def fault(self) -> str:
        if not self._broken:
            return ""
        name = journal.beside(self._game.path).name
        return f"Some of this game's history is lost: {name} was missing, damaged or another game's."

    def read_through(self) -> str:
        """The fault, once the events and the start of every turn have been tried."""
        for turn in self.turns_until(self.last):
            self.events(turn)
        for position in self.turns:
            self.view(position)
        return self.fault

    def when(self, position: int) -> When:
        """The end of the game counts as part of its last turn."""
        return self._whens[position]

    def events(self, positions: Iterable[int], rolled_only: bool = False) -> list[Event]:
        """What happened on the way to each of these positions."""
        types = self.ruleset.event_types
        unwanted = {each.kind for each in types if rolled_only and not each.can_roll()}
        events = (event for position in positions for event in self._events(position, unwanted))
        return [seen for event in events if (seen := self.ruleset.seen(event, self.side))]

    def order(self, position: int) -> tuple[Side | None, str]:
        """Who gave the order that led there, and its words. Ask only of a part of the game that has no secrets."""
        try:
            side, words = (self._entries[position].part(key) for key in ("side", "order"))
            return side and Side(side), exactly(words, str)
        except _UNREADABLE:
            self._lose(position)
            return None, ""

    def is_whole(self, positions: range) -> bool:
        """Whether nothing has been found to be lost among these."""
        return not any(self._entries[at].outline.gap or at in self._lost for at in positions)

    def again(self) -> "History":
        """The same past, for another thread to read."""
        other = copy(self)
        other._latest, other.view = None, lru_cache(maxsize=8)(other._view)
        return other

    def is_next_order(self, words: Sequence[str], position: int) -> bool:
        """Whether this is the order that was given there. Ask only of a choice that is no secret."""
        try:
            return bool(words) and position < self.last and self._entries[position + 1].part("order") == " ".join(words)
        except _UNREADABLE:
            return False

    def last_turn_of(self, side: Side) -> int | None:
        """Where the latest turn in which this side has done anything began."""
        return next((at for at in reversed(self.turns) if at < self.last and self.when(at).mover == side), None)

    def turns_until(self, position: int) -> Iterator[range]:
        """The positions up to this one, a turn at a time, the latest turn first."""
        ends = [-1, *(at for at in self.turns if at < position), position]
        return (range(start + 1, end + 1) for end, start in pairwise(reversed(ends)))

    def _keep_what_was_told(self, tail: Tail) -> None:
        """A spectator may be the player, who must not count the orders that only the enemy saw."""
        turns = set(_starts(_whens(self._entries)))
        self._places = [place for at, place in enumerate(self._places) if at in turns or self._is_told(at, tail)]
        self._entries = [self._all[place] for place in self._places]

    def _is_told(self, position: int, tail: Tail) -> bool:
        entry = self._entries[position]
        if not entry.batch.mark:
            return bool(self.events([position]))
        if entry not in tail.is_told:
            tail.is_told[entry] = bool(self.events([position]))
        return tail.is_told[entry]

    def _events(self, position: int, unwanted: Container[str]) -> list[Event]:
        try:
            events = self._entries[position].part("events")
            events = [self._upgraded("event", data, position) for data in events]
            return [self._game.codec.event(data) for data in events if data["kind"] not in unwanted]
        except _UNREADABLE:
            self._lose(position)
            return []

    def _lose(self, position: int) -> None:
        self._broken = True
        self._lost.add(position)

    def _view(self, position: int) -> Any:
        """If a position cannot be read, the next one that can stands in for it."""
        wholes = (at for at in range(position + 1, self.last) if self._entries[at].outline.has_state)
        while position < self.last:
            try:
                state = self._game.codec.state(self._upgraded("state", self._plain(position), position))
                return self.ruleset.view(state, self.side)
            except _UNREADABLE:
                self._lose(position)
                position = next(wholes, self.last)
        return self.ruleset.view(self._game.state, self.side)

    def _upgraded(self, part: str, data: Plain, position: int) -> Plain:
        return migrations.upgraded(part, data, self.ruleset.id, self._entries[position].batch.version)

    def _plain(self, position: int) -> Plain:
        position = self._places[position]
        start = next((at for at in range(position, 0, -1) if self._all[at].outline.has_state), 0)
        if self._latest and start <= self._latest[0] <= position:
            start, state = self._latest
        else:
            state = self._all[start].part("state")
        for entry in self._all[start + 1 : position + 1]:
            state = patched(state, entry.part("change"))
        self._latest = position, state
        return state


def _entries(game: SaveSnapshot, tail: Tail) -> tuple[list[Entry], bool]:
    """The entries that stand, ending at the game's own position, and whether any are lost."""
    part = own_part(game)
    written = tail.read(part.path, part.length)
    read_to = written[-1] and written[-1].batch.end if written else 0
    # A game in hand may have taken its history up again, and not yet been able to write that.
    current = (part.whole and read_to == part.length) or any("gap" in entry for entry in game.unwritten[:1])
    unwritten = map(journal.unwritten, game.unwritten if current else ())
    entries, broken = journal.standing(chain(written, unwritten))
    if not (current and entries):
        decision = game.loaded.ruleset.decision(game.state)
        present = journal.after_gap(decision, game.codec.plain(game.state), () if entries else game.recent)
        entries.append(journal.unwritten(present))
    return entries, broken or any(entry.outline.gap for entry in entries)


def _whens(entries: Sequence[Entry]) -> Iterator[When]:
    when = _UNKNOWN
    for entry in entries:
        when = entry.outline.when or when
        yield when


def _starts(values: Iterable[object]) -> list[int]:
    """Where each run of equal values begins."""
    return [next(run)[0] for _, run in groupby(enumerate(values), key=lambda each: each[1])]
