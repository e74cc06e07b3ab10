"""A seat at a game that several processes have open. The one save is the truth, and is locked for each order."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from hc_tui.engine.decisions import STAFF_LEVEL, Decision, Outcome
from hc_tui.engine.errors import ORDERS_RULE, GameError, Refusal
from hc_tui.engine.serialization import digest
from hc_tui.match.match import Match
from hc_tui.match.play import Act
from hc_tui.match.seat import Frame, Pending, Seat
from hc_tui.sides import Side
from hc_tui.storage import journal
from hc_tui.storage.differences import patched
from hc_tui.storage.lock import SaveInUse, SaveLock
from hc_tui.storage.savefile import MISSHAPEN, read_checksum
from hc_tui.storage.snapshot import SaveSnapshot

_PATIENCE_SECONDS = 3


class SharedSeat(Seat):
    """With no side, it is a spectator's."""

    shared = True

    def __init__(
        self,
        path: Path,
        side: Side | None,
        *,
        ended: Callable[[Match], None] = lambda _: None,
        other_asks: Callable[[], bool] = lambda: False,
        other_is_here: Callable[[], bool] = lambda: True,
        may_look: Callable[[], bool] = lambda: True,
    ) -> None:
        """`other_asks` is whether the other player takes their own reactions. If not, nobody waits for them."""
        self._lock = SaveLock(path, held=False)
        self._stamp = read_checksum(path)
        self._other_asks, self._may_look = other_asks, may_look
        self._other_is_asked = other_asks()
        self._other_is_here, self._is_alone = other_is_here, not other_is_here()
        self._trouble = ""
        super().__init__(Match.resume(self._lock), ended)
        self.side = side

    @property
    def hot(self) -> bool:
        return False

    @property
    def occasion(self) -> str:
        if self.side:
            return f"Opponent: {self._name_of(self.side.enemy)}."
        return f"You are watching {' against '.join(map(self._name_of, Side))}."

    @property
    def digest(self) -> str:
        """Of the view alone: a hash of a secret could be matched by guessing."""
        return digest(self.ruleset.narrator.public(self.view))

    @property
    def waiting(self) -> bool:
        return self.computing or (isinstance(decision := self.decision, Decision) and decision.side is not self.side)

    @property
    def delay(self) -> str:
        if self._trouble or self.computing or not isinstance(decision := self.decision, Decision):
            return self._trouble or super().delay
        name = self._name_of(decision.side)
        if not self.side:
            return f"Watching: {name} is to play."
        if self.staff_in_command:
            return f"Waiting for {name}. Your staff is in command."
        return f"Waiting for {name}{', who is not connected' if self._is_alone else ''}. You may leave, and come back."

    @property
    def seed(self) -> None:
        return None

    @property
    def can_resign(self) -> bool:
        return self.side is not None and not self.over

    def submit(self, words: Sequence[str], revision: int) -> tuple[Frame, ...]:
        self.check_turn(revision)
        with self._writing():
            return super().submit(words, revision)

    def undo(self, revision: int) -> None:
        self.check_turn(revision)
        with self._writing():
            super().undo(revision)

    def collect(self, pending: Pending) -> tuple[Frame, ...]:
        try:
            with self._writing():
                return super().collect(pending)
        except Refusal as refusal:
            # Nothing more is worked out here until the next catch_up, or a full disk would be tried without end.
            self._trouble = refusal.reason
            return ()

    def resign(self) -> tuple[Frame, ...]:
        if not self.side:
            return super().resign()
        with self._writing(catching_up=True):
            play = self._match.play()
            play.resign(self.side)
            return self._commit(play)

    def catch_up(self) -> tuple[Frame, ...]:
        before = self._match
        try:
            self._trouble, self._is_alone = "", self.waiting and not self._other_is_here()
            if read_checksum(self.path) == self._stamp:
                return ()
            if not self._may_look():
                raise GameError("This game is now closed to spectators.")
            self._reload()
        except GameError as error:
            self._trouble = str(error)
            return ()
        frames = self._frames(_acts_between(before.snapshot(), self._match.snapshot()))
        return frames if self.side else _with_news(frames, before.view(None))

    def check_turn(self, revision: int | None = None) -> Decision:
        if self.side is None:
            raise Refusal("You are only watching.", ORDERS_RULE)
        return super().check_turn(revision)

    def close(self) -> None:
        """Nothing is held between orders, and nothing is left unsaved."""

    def _level_for(self, decision: Decision | Outcome) -> str | None:
        if self.side is None or self._trouble or isinstance(decision, Outcome):
            return None
        if decision.side is self.side:
            return super()._level_for(decision)
        return STAFF_LEVEL if decision.routine and not self._other_is_asked else None

    def _follow(self) -> None:
        """It keeps its side."""

    def _name_of(self, side: Side) -> str:
        setup = self._match.setup
        return setup.players.get(side) or (
            f"the {setup.computers[side]}" if side in setup.computers else setup.commander
        )

    def _reload(self) -> None:
        # The stamp is taken first, so that a write between the two is at worst read twice.
        stamp, match = read_checksum(self.path), Match.resume(SaveLock(self.path, held=False))
        if match.setup.token != self._match.setup.token:
            raise GameError("This game is no longer there.")
        self._match, self._stamp, self._other_is_asked = match, stamp, self._other_asks()

    @contextmanager
    def _writing(self, catching_up: bool = False) -> Iterator[None]:
        """An order that is not on disk has not happened, since the other player goes by what is."""
        try:
            with self._lock.hold(_PATIENCE_SECONDS):
                if read_checksum(self.path) != self._stamp:
                    if not catching_up:
                        raise Refusal("The game has moved on since that order was written.", ORDERS_RULE)
                    self._reload()
                yield
                if fault := self.save_fault:
                    self._reload()
                    raise Refusal(f"{fault} The order was not carried out.", ORDERS_RULE)
                self._stamp = read_checksum(self.path)
        except Refusal:
            raise
        except SaveInUse:
            raise Refusal("The game is busy. Try again in a moment.", ORDERS_RULE) from None
        except GameError as error:
            raise Refusal(str(error), ORDERS_RULE) from None


def _with_news(frames: Sequence[Frame], view: object) -> tuple[Frame, ...]:
    """A spectator may be the player, whom an empty frame would tell that the enemy had seen an order."""
    earlier = (view, *(frame.view for frame in frames))
    news = (frame for frame, was in zip(frames[:-1], earlier, strict=False) if frame.events or frame.view != was)
    return (*news, frames[-1])


def _acts_between(before: SaveSnapshot, after: SaveSnapshot) -> list[Act]:
    """From the journal. Across an undo or a gap there is only the position that it has come to."""
    read = list(journal.read(journal.beside(after.path), after.lineage.length, before.lineage.length))
    entries = [entry for entry in read if entry]
    whole = len(entries) == len(read) and entries and entries[-1]["end"] == after.lineage.length
    codec, acts = after.codec, []
    with suppress(*MISSHAPEN):
        state = before.codec.plain(before.state)
        for entry in entries if whole else ():
            state = journal.unpacked(entry.get("state")) or patched(state, journal.unpacked(entry["change"]))
            events = tuple(map(codec.event, journal.unpacked(entry["events"])))
            acts.append(Act(None, "", events, codec.state(state), unseen="unseen" in entry))
    return [*acts, Act(None, "", (), after.state)]
