"""The voice for programs: one JSON object a line. Every field here is a promise, listed in docs/text-mode.md."""

import json
from collections.abc import Sequence
from typing import TextIO

from hc_tui.display.rows import Sheet
from hc_tui.engine.decisions import Decision, Outcome, Preview
from hc_tui.engine.errors import Refusal, UnreadableOrder
from hc_tui.engine.events import Event
from hc_tui.engine.grammar import Choices
from hc_tui.match.seat import Seat
from hc_tui.text.measuring import Measurement
from hc_tui.text.wording import plain


class JsonLines:
    def __init__(self, seat: Seat, out: TextIO) -> None:
        self._seat, self._out = seat, out

    def begin(self) -> None:
        self.events(self._seat.log)

    def say(self, lines: Sequence[str]) -> None:
        self._send("text", lines=[plain(line) for line in lines])

    def events(self, events: Sequence[Event]) -> None:
        ruleset, side = self._seat.ruleset, self._seat.addressee
        for event in self._seat.aloud(events):
            rolls = [
                {
                    "side": roll.by,
                    "score": roll.score,
                    "needs": roll.throw.needs,
                    "passed": roll.passed,
                    "dice": roll.throw.dice,
                    "low": roll.throw.low,
                }
                for roll in event.rolls
            ]
            text = plain(ruleset.presenter.describe_event(event, side).text)
            self._send("event", kind=event.kind, rule=event.rule, text=text, rolls=rolls, **event.facts.values())

    def sheets(self, sheets: Sequence[Sheet]) -> None:
        """A program has the events and the view, which say the same."""

    def choices(self, partial: Sequence[str], choices: Choices) -> None:
        self._send("choices", words=choices.words, complete=choices.complete)

    def odds(self, preview: Preview, remarks: Sequence[str]) -> None:
        self._send(
            "odds",
            needs={name: throw.needs for name, throw in preview.throws.items()},
            chances={name: str(chance) for name, chance in preview.chances.items()},
            deferred=preview.deferred,
            lines=[plain(line) for line in remarks],
        )

    def measured(self, found: Measurement) -> None:
        answers = {"line_of_sight": found.line_of_sight, "spots": found.spots, "can_shoot": found.can_shoot}
        self._send("measure", distance=found.distance, **answers)

    def hinted(self, sentence: str, orders: Sequence[str]) -> None:
        self._send("hint", text=plain(sentence), orders=orders)

    def refused(self, refusal: Refusal) -> None:
        self._send("refused", reason=plain(refusal.reason), rule=refusal.rule)

    def blank(self) -> None:
        self.refused(UnreadableOrder("That line is blank."))

    def ask(self, decision: Decision) -> None:
        seat = self._seat
        view = seat.view
        self._send(
            "ask",
            side=decision.side,
            battle=decision.battle,
            prompt=plain(seat.ruleset.presenter.scene(view).prompt),
            digest=seat.digest,
            view=seat.ruleset.narrator.public(view),
        )

    def end(self, outcome: Outcome) -> None:
        self._send(
            "end",
            winner=outcome.winner,
            margin=outcome.margin,
            turns=outcome.turns,
            text=plain(outcome.text),
            seed=int(self._seat.seed) if self._seat.seed else None,
            seed_text=self._seat.seed,
            digest=self._seat.digest,
        )

    def suspended(self) -> None:
        """Nothing follows the last `ask`, so that the stream always ends on a closed answer."""

    def _send(self, type_: str, /, **fields: object) -> None:
        self._out.write(json.dumps({"type": type_, **fields}) + "\n")
        self._out.flush()
