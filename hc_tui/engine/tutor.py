"""Teaching a scenario's lessons. Each waits for its moment, so the player may do things in any order."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar, cast

from attrs import evolve, field, frozen

from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.engine.decisions import Advice
from hc_tui.engine.errors import unknown
from hc_tui.engine.lessons import ALWAYS, Lesson, LessonProgress, TaughtScenario
from hc_tui.engine.orders import Order
from hc_tui.engine.text import keyed
from hc_tui.engine.validation import Fault
from hc_tui.sides import Side

View = TypeVar("View")
Notes = TypeVar("Notes")

_IN_BRACES = re.compile(r"\{([\w-]+)\}")


class Moment(NamedTuple):
    """What the tutor must know of any game."""

    scenario: TaughtScenario
    progress: LessonProgress
    side: Side | None
    """The viewer, if the decision is theirs."""
    phase: str
    turn: int
    half_turn: int


@frozen(kw_only=True, eq=False)
class Tutor(Generic[View]):
    """A rule set supplies the words that its lessons may use. They are asked only of a view that is deciding."""

    moment: Callable[[View], Moment]
    phases: Collection[str]
    conditions: Mapping[str, Callable[[View], object]]
    """Each holds if what it gives is true."""
    facts: Mapping[str, Callable[[View], object]] = field(factory=dict)
    """What a lesson may quote from the position."""

    def progress(self, view: View) -> LessonProgress:
        """Keep the present lesson up while its moment lasts, and then put up the first that is due."""
        now = self.moment(view)
        lessons, so_far, learnt = now.scenario.lessons, now.progress, now.progress.learnt
        if so_far.lesson is not None and not (current := lessons[so_far.lesson]).repeats:
            if so_far.since == now.half_turn and self._is_due(current, now, view):
                return so_far
            learnt += (so_far.lesson,)
        titles = {"", *(lessons[number].title for number in learnt)}
        unlearnt = (n for n, lesson in enumerate(lessons) if n not in learnt and lesson.after in titles)
        due = next((number for number in unlearnt if self._is_due(lessons[number], now, view)), None)
        return LessonProgress(learnt, due, 0 if due is None else now.half_turn)

    def counsel(self, view: View, notes: Notes) -> Advice[Order, Notes] | None:
        """For a rule set's `routine`: the notes with the pupil's `schooling` brought up to date, if that is news."""
        progress, changed = self.progress(view), cast("Any", notes)
        return Advice((), evolve(changed, schooling=progress)) if progress != changed.schooling else None

    def rows(self, view: View, spoken: bool = False) -> tuple[Row, ...]:
        """The lesson to show. It is chosen afresh, since a playback pairs earlier positions with the latest notes."""
        now = self.moment(view)
        if not (now.side and now.scenario.lessons) or (number := self.progress(view).lesson) is None:
            return ()
        lesson = now.scenario.lessons[number]
        text = _IN_BRACES.sub(
            lambda word: str(self.facts[word[1]](view)) if word[1] in self.facts else word[0],
            (spoken and lesson.spoken) or lesson.text,
        )
        return (Row((Span(f"{lesson.title}. ", Ink.GOOD), Span(keyed(text)))),)

    def aloud(self, view: View, rows: Sequence[Row]) -> Sequence[Row]:
        """For a narrator: the spoken lesson, if these rows are the lesson."""
        return self.rows(view, spoken=True) if len(rows) == 1 and tuple(rows) == self.rows(view) else rows

    def faults(self, scenario: TaughtScenario) -> Iterator[Fault]:
        titles = [lesson.title for lesson in scenario.lessons]
        for number, lesson in enumerate(scenario.lessons):
            if lesson.after and lesson.after not in titles:
                yield Fault(("lessons", number, "after"), unknown("lesson", lesson.after, titles))
            if lesson.phase and lesson.phase not in self.phases:
                yield Fault(("lessons", number, "phase"), _not_among("phase", lesson.phase, self.phases))
            if lesson.to_turn < lesson.from_turn:
                yield Fault(("lessons", number, "to_turn"), f"This is before its from_turn, {lesson.from_turn}.")
            for name, _ in lesson.conditions:
                if name not in (known := (ALWAYS, *self.conditions)):
                    yield Fault(("lessons", number, "when"), _not_among("condition", name, known))

    def _is_due(self, lesson: Lesson, now: Moment, view: View) -> bool:
        is_for_now = lesson.phase in ("", now.phase) and lesson.from_turn <= now.turn <= lesson.to_turn
        return (
            now.side is (lesson.side or now.scenario.pupil)
            and is_for_now
            and all(bool(name == ALWAYS or self.conditions[name](view)) is wanted for name, wanted in lesson.conditions)
        )


def closing_rows(scenario: TaughtScenario, winner: Side | None, viewer: Side | None) -> tuple[Row, ...]:
    """For the sheet that gives the result."""
    text = scenario.closing.won if winner is scenario.pupil else scenario.closing.lost
    paragraphs = filter(None, text.split("\n\n")) if viewer is scenario.pupil else ()
    return tuple(line for paragraph in paragraphs for line in (row(), row(paragraph, Ink.GOOD)))


def _not_among(what: str, word: str, known: Collection[str]) -> str:
    return f"{unknown(what, word, known)} There are: {', '.join(known)}."
