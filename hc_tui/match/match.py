"""A game in progress, saved after every change."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from hc_tui.catalog.loading import Box, box_of
from hc_tui.engine.contract import Decision, Outcome
from hc_tui.engine.errors import ORDERS_RULE, GameError, Refusal
from hc_tui.engine.events import Event
from hc_tui.engine.plain import Plain, digest
from hc_tui.engine.sides import Side
from hc_tui.engine.values import frozen
from hc_tui.match import journal
from hc_tui.match.codec import Codec
from hc_tui.match.differences import difference, patched
from hc_tui.match.glimpse import MISSHAPEN, Glimpse
from hc_tui.match.play import Act, Play, Position
from hc_tui.match.savefile import SUFFIX, DamagedSave, Summary
from hc_tui.match.slot import Slot
from hc_tui.match.terms import Terms

RECENT_EVENTS = 300
"""How much of the log a snapshot holds. The journal has it all."""
UNDO_DEPTH = 100


@frozen
class UndoStep:
    change: Plain
    """From the position after a command to the one before it."""
    events: int
    entries: int


class Match:
    def __init__(self, box: Box, terms: Terms, slot: Slot, position: Position) -> None:
        self.box = box
        self.ruleset = box.ruleset
        self.terms = terms
        self.slot = slot
        self.position = position
        self.codec = Codec(box)
        self.revision = 0
        self.recent: list[Event] = []
        self.save_fault = ""
        """Why the last write failed. Play can go on, and each change tries again."""
        self._plain: Plain = {}
        self._plain_recent: list[Plain] = []
        self._undo: list[UndoStep] = []
        self._unwritten: list[Plain] = []
        self._whole_at: tuple[int, int] | None = None
        """The battle and turn in which the journal last had a whole state."""

    @classmethod
    def begin(cls, box: Box, terms: Terms, slot: Slot) -> "Match":
        play = Play.opening(box, terms.options, int(terms.seed))
        match = cls(box, terms, slot, play.position)
        match.commit(play)
        if match.save_fault:
            slot.close()
            raise GameError(match.save_fault)
        return match

    @classmethod
    def resume(cls, slot: Slot) -> "Match":
        try:
            return cls._restored(slot)
        except GameError:
            slot.close()
            raise
        except MISSHAPEN:
            slot.close()
            raise DamagedSave(slot.path, "it holds no game that can be played") from None

    @classmethod
    def _restored(cls, slot: Slot) -> "Match":
        snapshot, journal_whole = slot.read()
        box = box_of(snapshot["scenario"])
        codec = Codec(box)
        terms = codec.typed(snapshot["terms"], Terms)
        terms = evolve(terms, rewound=terms.rewound or slot.path.suffix != SUFFIX)
        match = cls(box, terms, slot, codec.position(snapshot["position"]))
        match.revision = snapshot["revision"]
        match._plain, match._plain_recent = snapshot["position"], snapshot["recent"]
        match.recent = [codec.event(data) for data in snapshot["recent"]]
        if journal_whole:
            match._undo = [UndoStep(*step) for step in snapshot["undo"]]
        else:
            # Undo counts entries back through the journal, so it cannot reach across a gap.
            events = () if slot.journal_length else snapshot["recent"]
            match._unwritten = [journal.after_gap(match.decision, match._plain["state"], events)]
        return match

    @property
    def decision(self) -> Decision | Outcome:
        return self.ruleset.decision(self.position.state)

    @property
    def digest(self) -> str:
        return digest(self._plain["state"])

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    def view(self, side: Side | None) -> Any:
        return self.ruleset.view(self.position.state, side)

    def glimpse(self) -> Glimpse:
        return Glimpse(
            path=self.slot.path,
            box=self.box,
            codec=self.codec,
            terms=self.terms,
            state=self.position.state,
            recent=tuple(self._plain_recent),
            journal_length=self.slot.journal_length,
            unwritten=tuple(self._unwritten),
        )

    def play(self) -> Play:
        """Somewhere to try orders from the present position."""
        return Play(self.ruleset, int(self.terms.seed), self.position)

    def commit(self, play: Play) -> Sequence[Act]:
        """Make a play real, as one step of undo and one write. It is on disk before anyone sees its rolls."""
        while isinstance(decision := play.decision, Decision) and decision.side in self.terms.humans:
            if not play.routine():
                break
        before, state = self._plain, self._plain.get("state", {})
        for act in play.acts:
            state = self._record(act, state)
        self.position, self._plain = play.position, self.codec.plain_position(play.position, state)
        if any(act.final for act in play.acts):
            self._undo.clear()
        elif self._plain != before:
            events = sum(len(act.events) for act in play.acts)
            self._undo = [
                *self._undo[1 - UNDO_DEPTH :],
                UndoStep(difference(self._plain, before), events, len(play.acts)),
            ]
        self._changed()
        return play.acts

    def undo(self) -> None:
        if not self._undo:
            raise Refusal("There is nothing to undo: a roll, or the other side's turn, is final.", ORDERS_RULE)
        step = self._undo.pop()
        self._plain = patched(self._plain, step.change)
        self.position = self.codec.position(self._plain)
        kept = max(0, len(self.recent) - step.events)
        del self.recent[kept:], self._plain_recent[kept:]
        self._unwritten.append({"undo": step.entries})
        self._whole_at = None
        self._changed()

    def save(self) -> None:
        snapshot = {
            "scenario": self.box.source,
            "terms": self.codec.plain(self.terms),
            "position": self._plain,
            "revision": self.revision,
            "recent": self._plain_recent,
            "undo": [[step.change, step.events, step.entries] for step in self._undo],
        }
        try:
            self.slot.write(self.ruleset.id, self._summary(), snapshot, self._unwritten)
        except OSError as error:
            self.save_fault = f"Cannot save {self.slot.path}: {error.strerror}."
        else:
            self.save_fault, self._unwritten = "", []

    def close(self) -> None:
        self.slot.close()

    def _record(self, act: Act, before: Plain) -> Plain:
        """Add an act to the log and the journal, and return its state as plain data."""
        state, events = self.codec.plain(act.state), [self.codec.plain_event(event) for event in act.events]
        when = journal.when(self.ruleset.decision(act.state))
        turn = (when.battle, when.turn) if when else None
        same_turn = turn is not None and turn == self._whole_at
        self._whole_at = turn
        told = {"change": difference(before, state)} if same_turn else {"state": state}
        self._unwritten.append({"side": act.side, "order": act.order, "when": when, "events": events, **told})
        self.recent += act.events
        self._plain_recent += events
        return state

    def _changed(self) -> None:
        del self.recent[:-RECENT_EVENTS], self._plain_recent[:-RECENT_EVENTS]
        self.revision += 1
        self.save()

    def _summary(self) -> Summary:
        decision = self.decision
        return Summary(
            scenario=self.box.scenario.id,
            title=self.box.scenario.title,
            seating=self.terms.seating,
            turn=decision.turn if isinstance(decision, Decision) else decision.turns,
            whereabouts=self.ruleset.presenter.whereabouts(self.view(None)),
            result=decision.text if isinstance(decision, Outcome) else "",
            digest=self.digest,
            daily=self.terms.daily,
        )
