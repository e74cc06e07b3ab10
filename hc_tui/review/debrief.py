"""The debrief of one battle: the questions to put to its rule set, and what their answers come to."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from math import fsum
from typing import NamedTuple

from attrs import evolve

from hc_tui.engine.debrief import Debriefer, Evidence, Finding, Mistake, Question, Topic
from hc_tui.engine.errors import BadInput, GameError
from hc_tui.engine.measures import joined
from hc_tui.review.evidence import gather
from hc_tui.review.history import History
from hc_tui.sides import Side

MOST_MISTAKES = 3
_LEAST_COST = 0.25
"""In grains of the margin. Below this, the judgement cannot tell two courses apart."""


class Split(NamedTuple):
    """The three add up to the margin."""

    armies: float
    dice: float
    decisions: float


def battles_of(history: History) -> dict[int, range]:
    """The span of each battle that is over, by its number, or a GameError if there can be no debrief."""
    if not history.ruleset.debriefer:
        raise GameError(f"There is no debrief for {history.ruleset.title}. The report tells how its battles went.")
    if not (history.outcome or history.setup.computers):
        raise GameError("A game between two players has no debrief until it is over, or it would be advice to one.")
    if not (history.outcome or history.side):
        raise GameError("A spectator has no debrief until the game is over.")
    debriefer = history.ruleset.debriefer()
    spans = (range(first, last + 1) for first, last in pairwise([*history.battles, history.last]) if first < last)
    over = {history.when(span[0]).battle: span for span in spans if debriefer.has_ended(history.events([span[-1]]))}
    if not over:
        raise GameError(history.fault or "No battle of this game is over yet, so there is nothing to debrief.")
    return over


class Debrief:
    """It fills in as `work` is done. One thread may do that while another reads what there is so far."""

    def __init__(self, history: History, number: int | None = None, side: Side | None = None) -> None:
        """By default it is of the last battle that is over, for the side that was played, or else for the loser."""
        self.history, self._record = history, history.again()
        self.battles = battles_of(self._record)
        self.number = max(self.battles) if number is None else number
        if self.number not in self.battles:
            known = joined(map(str, self.battles), "or")
            raise BadInput(f"This game has no finished battle {number}. Ask for {known}.")
        assert history.ruleset.debriefer
        self.debriefer: Debriefer = history.ruleset.debriefer()
        self.span = self.battles[self.number]
        self._check_whole()
        summary = self.debriefer.summary(self._record, self.span)
        self._check_whole()
        if summary is None:
            raise GameError("That battle was given up before the armies were dealt, so there is nothing to debrief.")
        self.summary = summary
        self.side = side or history.setup.soloist or (summary.winner.enemy if summary.winner else Side.AXIS)
        self.questions = self.debriefer.questions(self._record, self.span)
        self._findings: list[Finding] = []

    def work(self, answer: Callable[[Evidence], Finding] | None = None) -> Iterator[Question]:
        """Answer the questions that are left, the graph's first. It gives each as it is done."""
        for question in self.questions[len(self._findings) :]:
            evidence = gather(self._record, question, self.side)
            self._check_whole()
            self._findings.append((answer or self.debriefer.answer)(evidence))
            yield question

    @property
    def done(self) -> int:
        return len(self._findings)

    @property
    def is_done(self) -> bool:
        return self.done == len(self.questions)

    @property
    def turn_starts(self) -> list[int]:
        """The position at which each turn opens."""
        return [question.first for question in self.questions if question.topic is Topic.CHANCE]

    @property
    def chances(self) -> list[float]:
        """As each turn opened, so far as they are known."""
        return [finding.figure for _, finding in self._found(Topic.CHANCE)]

    @property
    def margin(self) -> int:
        return self.side.sign * self.summary.margin

    @property
    def split(self) -> Split:
        """Once it is done. The decisions, which are both sides', are what the armies and the dice do not explain."""
        grain = self.summary.grain
        armies, dice = (
            grain * round(fsum(finding.figure for _, finding in self._found(topic)) / grain)
            for topic in (Topic.ARMIES, Topic.PHASE)
        )
        return Split(armies, dice, self.margin - armies - dice)

    @property
    def mistakes(self) -> list[Mistake]:
        """The costliest first."""
        found = (
            evolve(mistake, position=question.last - 1 if mistake.at_close else question.first)
            for question, finding in self._found(Topic.PHASE)
            if (mistake := finding.mistake) and mistake.cost >= _LEAST_COST * self.summary.grain
        )
        return sorted(found, key=lambda mistake: -mistake.cost)[:MOST_MISTAKES]

    def _found(self, topic: Topic) -> list[tuple[Question, Finding]]:
        return [each for each in zip(self.questions, self._findings[:], strict=False) if each[0].topic is topic]

    def _check_whole(self) -> None:
        if not self._record.is_whole(self.span):
            raise GameError(f"{self._record.fault} A debrief needs the whole of its battle.")
