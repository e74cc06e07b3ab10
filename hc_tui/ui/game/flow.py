"""The flow of a game at one seat: giving orders, waiting for the others, and playing back what happened."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import evolve
from textual import events
from textual.timer import Timer
from textual.widget import Widget
from textual.worker import get_current_worker

from hc_tui.display.counters import Counter
from hc_tui.display.losses import Loss, loss_marks
from hc_tui.display.rows import Row, Sheet
from hc_tui.engine.decisions import Decision
from hc_tui.engine.errors import Refusal
from hc_tui.engine.events import Event
from hc_tui.engine.ruleset import AnyRuleSet
from hc_tui.engine.text import keyed
from hc_tui.match.recaps import Recaps
from hc_tui.match.seat import Frame, Pending, Seat
from hc_tui.ui.game.order_builder import OrderBuilder, Words
from hc_tui.ui.game.playback import Allowance, Beat, beats, with_final_positions
from hc_tui.ui.panes.log import short_log_rows

if TYPE_CHECKING:
    from hc_tui.match.hint import Hint

T = TypeVar("T")


class _GuardedBuilder(OrderBuilder):
    """A builder that asks leave before it builds an order, since a half-built order is previewed by the staff."""

    def __init__(self, ruleset: AnyRuleSet, view: Any, check: Callable[[], None]) -> None:
        super().__init__(ruleset, view)
        self._check = check

    def advance(self, words: Words) -> Words | None:
        self._check()
        return super().advance(words)


class Flow:
    """`settled` is called with any sheets to read, whenever the screen has caught up with the game."""

    def __init__(
        self,
        seat: Seat,
        screen: Widget,
        pace: Callable[[], float],
        redraw: Callable[[], None],
        settled: Callable[[Sequence[Sheet]], None],
    ) -> None:
        self.seat = seat
        self.builder: OrderBuilder = _GuardedBuilder(seat.ruleset, seat.view, self.check_staff_is_free)
        self.builder.carry_on((), None)
        self._pace = pace
        self.beat: Beat | None = None
        self.is_watching = False
        """Whether the playback has orders of the enemy's, and not only the dice of the player's own."""
        self.thinking = False
        self.hint: Hint | None = None
        self.awaits_hint = False
        self.curtain = seat.revision > 1 and seat.hands_over(None)
        """The screen is blank until the other player takes the keyboard."""
        self.summary = _welcome(seat, self.builder.scene.aim)
        self._aims_told: set[object] = set()
        self._new_aim()
        self.log: list[Row] = self._log_rows()
        self.recap: list[list[Row]] = []
        """That of the enemy's last turn, in each of its lengths."""
        self.marks: tuple[Counter, ...] = ()
        """Where its losses fell."""
        self._recaps = Recaps(seat)
        self._recapped: object = None
        self._recap_losses: tuple[Loss, ...] = ()
        self._final: Any = None
        """How a battle has just ended, if the game has gone on to the next."""
        self._is_held = self._seeks_par = False
        self._screen, self._redraw, self._settled = screen, redraw, settled
        self._beats: list[Beat] = []
        self._allowance = Allowance()
        self._timer: Timer | None = None
        self._side = seat.side
        self._decision = seat.decision
        self._before = self.builder.view
        self._ready = self.builder.scene.ready
        self._subject: str | None = None
        self._happened: list[Event] = []

    def give(self, words: Words) -> None:
        self.check_staff_is_free()
        frames = self.seat.submit(words, self.seat.revision)
        self._subject = (
            words[1] if any(words[1:2] == (unit,) for group in self._ready for unit in group) else self.builder.unit
        )
        self._happened = []
        # The player has just seen their own order previewed, so only its dice are worth lingering on.
        self._play(frames, animate=sum(bool(event.rolls) for frame in frames for event in frame.events) > 1)

    def undo(self) -> None:
        self.check_staff_is_free()
        was = {counter.id: counter.at for counter in self.builder.scene.map.counters}
        self.seat.undo(self.seat.revision)
        self._happened, self._subject = [], self.builder.unit
        self._settle()
        if moved := next((each for each in self.builder.scene.map.counters if was.get(each.id) != each.at), None):
            self.builder.go_to(moved.id)

    def delegate(self, whole_battle: bool) -> None:
        self.seat.delegate(whole_battle)
        self._happened = []
        self.builder.back()
        self.wait()

    def wait(self) -> None:
        if self.seat.computing and not (self.thinking or self.beat):
            self.thinking = True
            self.builder.back()
            self._screen.run_worker(self._think(self.seat.wait, self._collect))

    def ask_for_hint(self, then: Callable[["Hint"], None]) -> None:
        def found(hint: "Hint | None") -> None:
            self.thinking, is_wanted, self.awaits_hint = False, self.awaits_hint, False
            if hint and is_wanted:
                self.hint = hint
                then(hint)
            self.wait()
            self._redraw()

        def work(cancelled: Callable[[], bool]) -> "Hint | None":
            # The staff may have been given the decision since it was asked.
            with suppress(Refusal):
                return self.seat.hint(cancelled)
            return None

        self.seat.check_hint()
        self.check_staff_is_free()
        self.builder.back()
        self.thinking = self.awaits_hint = True
        self._screen.run_worker(self._think(work, found))

    def drop_hint(self) -> None:
        self.hint, self.awaits_hint = None, False

    def find_par(self, then: Callable[[], None]) -> None:
        def found(_: None) -> None:
            self.summary = self.seat.line_to_share
            then()

        if self.seat.awaits_par and not self._seeks_par:
            self._seeks_par = True
            self._screen.run_worker(self._think(self.seat.work_out_par, found))

    def resign(self) -> None:
        self._happened = []
        self._play(self.seat.resign(), animate=False)

    def catch_up(self) -> None:
        """Show what the other player has done."""
        if self.thinking or self.beat:
            return
        was_waiting, delay = self.seat.waiting, self.seat.delay
        if frames := self.seat.catch_up():
            self._play(frames, animate=True)
            if was_waiting and not self.seat.waiting:
                self._screen.app.bell()
        elif delay != self.seat.delay:
            self.wait()
            self._redraw()

    def show_recap(self) -> None:
        """For a resumed game, once its first frame is up."""
        if not self.beat:
            self._take_recap()
            self._redraw()

    def carry_on(self) -> None:
        """Once the player is back from another screen."""
        if self._is_held:
            self._next_beat()
        # A setting may have handed the present decision to the staff.
        self.wait()

    def skip(self) -> None:
        """The rest of the turn, and not only the part of it that is playing."""
        self._beats, self._allowance.seconds = [], 0
        self._next_beat()

    def check_staff_is_free(self) -> None:
        """The staff's caches are for one thread at a time, and a recalled staff still finishes its present thought."""
        if self.thinking:
            self.seat.check_turn()
            raise Refusal("Your staff is finishing its last orders.", "")

    async def _think(self, work: Callable[[Callable[[], bool]], T], then: Callable[[T], None]) -> None:
        worker = get_current_worker()
        thought: Future[T] = Future()
        thought.set_running_or_notify_cancel()

        def think() -> None:
            try:
                thought.set_result(work(lambda: worker.is_cancelled))
            except Exception as error:
                thought.set_exception(error)

        # A daemon, since Python would wait for one of Textual's own threads before it let the player leave.
        app, thread = self._screen.app, Thread(target=think, name="thinker", daemon=True)
        thread.start()
        try:
            result = await asyncio.wrap_future(thought)
        finally:
            if app.return_code is None:
                # The program goes on, perhaps to another game, which must have the staff to itself.
                thread.join()
        self._screen.post_message(events.Callback(lambda: None if worker.is_cancelled else then(result)))

    def _collect(self, pending: Pending) -> None:
        self.thinking = False
        hurried = self.seat.staff_in_command
        self._play(self.seat.collect(pending), animate=not hurried)

    def _play(self, frames: Sequence[Frame], animate: bool) -> None:
        if self.seat.staff_in_command or self.seat.side is None:
            self._happened = []
        self._happened += [event for frame in frames for event in frame.events]
        # News that the save has failed does not wait for the playback, whose log would also be the next player's.
        is_shown = animate and not self.seat.save_fault and not self.seat.hands_over(self._decision)
        pace = self._pace() if is_shown else 0
        self.is_watching = any(frame.side not in (None, self._side) for frame in frames)
        presenter = self.builder.presenter
        shown, final = with_final_positions(self.builder.view, frames, presenter)
        self._final = final or self._final
        most = self._allowance.share(is_last=not self._turn_runs_on())
        self._beats = beats(self.builder.view, shown, presenter, self._side, pace, most)
        self._allowance.seconds -= sum(beat.seconds / pace for beat in self._beats)
        self._next_beat()

    def _turn_runs_on(self) -> bool:
        """Whether the computer has more to play of the turn that was in hand when the screen last caught up."""
        was, now = self._decision, self.seat.decision
        if not (self.seat.computing and isinstance(was, Decision) and isinstance(now, Decision)):
            return False
        movers = {each.side.enemy if each.reaction else each.side for each in (was, now)}
        return len(movers) == 1 and was.turn == now.turn

    def _next_beat(self) -> None:
        if self._timer:
            self._timer.stop()
        self.beat = self._beats.pop(0) if self._beats else None
        if self.beat:
            if self.beat.view is not self.builder.view:
                self.builder.show(self.beat.view)
            self.log = self._log_rows(self.beat.untold)
            self.marks = loss_marks((*self._recap_losses, *self.beat.losses), self.builder.scene.map)
            self.summary = ""
            self._timer = self._screen.set_timer(self.beat.seconds, self._next_beat)
        else:
            self._settle()
        self._redraw()

    def _settle(self) -> None:
        seat, builder, view = self.seat, self.builder, self.seat.view
        if not self._turn_runs_on():
            self._allowance = Allowance()
        sheets = builder.presenter.interludes(self._before, view, self._happened, seat.viewer)
        if sheets and self._final and seat.side:
            self._before, self._happened = view, []
            self._hold_final_position()
            self._settled(sheets)
            return
        self._final, self._is_held, self.hint = None, False, None
        builder.show(view)
        builder.carry_on(self._ready, self._subject)
        self.curtain = seat.hands_over(self._decision)
        self._decision = seat.decision
        self._side, self._before, self._ready = seat.side, builder.view, builder.scene.ready
        self.log = self._log_rows()
        is_new = self._take_recap()
        self.summary = "" if sheets or is_new else builder.presenter.summary(self._happened, seat.addressee)
        self.summary = self._new_aim() or self.summary
        self._settled(sheets)
        self.wait()

    def _new_aim(self) -> str:
        """The battle's aim, if this is the first time that the player has the move on its map."""
        decision, scene = self.seat.decision, self.builder.scene
        if not isinstance(decision, Decision) or self.seat.waiting or decision.reaction or scene.cards:
            return ""
        battle = decision.side, decision.battle
        is_new = battle not in self._aims_told and decision.turn <= 1
        self._aims_told.add(battle)
        return scene.aim if is_new else ""

    def _hold_final_position(self) -> None:
        """It lies under the result for as long as that is being read, as a beat with no end."""
        self.beat, self._is_held = Beat(self._final, 0, 0), True
        self.builder.show(self._final)
        self.builder.scene = evolve(self.builder.scene, clock="Battle over")
        self.log, self.summary, self.recap, self.marks = self._log_rows(), "", [], ()

    def _take_recap(self) -> bool:
        """Whether there is a new one."""
        recap, last = self._recaps.current(), self._recapped
        self._recapped = recap
        self.recap = recap.forms() if recap else []
        self._recap_losses = recap.losses if recap else ()
        self.marks = loss_marks(self._recap_losses, self.builder.scene.map)
        return bool(recap) and recap != last

    def _log_rows(self, untold: int = 0) -> list[Row]:
        told = self.seat.log
        return short_log_rows(told[: max(0, len(told) - untold)], self.builder.presenter, self.seat.addressee)


def _welcome(seat: Seat, aim: str) -> str:
    """A player who comes back may have left before seeing all of the enemy's turn."""
    if seat.side is None:
        return seat.occasion
    under_way = isinstance(seat.decision, Decision) and seat.decision.turn > 1 and bool(seat.log)
    return f"{seat.occasion} {keyed('Press {step_back} to replay the last enemy turn.') if under_way else aim}".strip()
