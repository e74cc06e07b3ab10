"""High Command's part in a debrief: what to ask of a battle's record, and who answers."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from hc_tui.engine.debrief import Evidence, Finding, Question, Record, Summary, Topic
from hc_tui.engine.events import Event
from hc_tui.rulesets.high_command.debrief.services import in_battle, services
from hc_tui.rulesets.high_command.presenter.chronicler import HighCommandChronicler
from hc_tui.rulesets.high_command.rules import events, game, headquarters, sequence
from hc_tui.rulesets.high_command.rules.battle import SETTING_UP
from hc_tui.rulesets.high_command.rules.plan import Breakout, Goals, Objectives, Points

_MEASURES = {Points: ("point", 1), Goals: ("mark", 1), Breakout: ("base", 0.25), Objectives: ("", 0.25)}
_CLOSERS = (sequence.END.word, headquarters.REPLACE.word)
"""The orders after which the same side may be in another phase."""


class HighCommandDebriefer:
    def has_ended(self, happened: Sequence[Event]) -> bool:
        return any(isinstance(event, events.BattleEnded) for event in happened)

    def summary(self, record: Record, span: range) -> Summary | None:
        if (dealt := _dealt(record, span)) is None:
            return None
        # Attachments are not settled until the set-up is.
        first = min(_turns(record, range(dealt, span.stop))[0], span[-2])
        view = record.view(first)
        happened = record.events(range(first + 1, span.stop))
        result = next(event.result for event in happened if isinstance(event, events.BattleEnded))
        unit, grain = _MEASURES[type(view.battle.plan.victory)]
        return Summary(
            title=HighCommandChronicler().account(view).name,
            verdict=game.battle_verdict(result),
            winner=result.winner,
            margin=result.margin,
            unit=unit,
            grain=grain,
            first_turn=view.battle.turn,
            services=tuple(services(view.battle, in_battle(happened))),
        )

    def questions(self, record: Record, span: range) -> Sequence[Question]:
        dealt = _dealt(record, span)
        assert dealt is not None
        fought = range(dealt, span.stop)
        return [
            *(Question(Topic.CHANCE, min(at, span[-2])) for at in _turns(record, fought)),
            Question(Topic.ARMIES, dealt),
            *(Question(Topic.PHASE, *ends) for ends in pairwise([dealt, *_phases(record, fought), span[-1]])),
        ]

    def answer(self, evidence: Evidence) -> Finding:
        # Imported late, so that a player's process which has a worker needs no numpy.
        from hc_tui.rulesets.high_command.debrief.answers import answer

        return answer(evidence)


def _dealt(record: Record, span: range) -> int | None:
    """The first position that has both armies."""
    return next((at for at in span[:-1] if record.view(at).battle.bases), None)


def _turns(record: Record, fought: range) -> list[int]:
    """Where each turn opens. A battle that was given up while setting up has the one turn."""
    battle = record.view(fought.start).battle
    starts = {} if battle.phase in SETTING_UP else {battle.turn: fought.start}
    for at in fought[1:]:
        for event in in_battle(record.events([at])):
            if isinstance(event, events.TurnBegan):
                starts.setdefault(event.turn, at)
    return list(starts.values()) or [fought[-2]]


def _phases(record: Record, fought: range) -> Iterator[int]:
    """Where each phase but the first opens. It is told from the orders, since positions are slow to read."""
    for at in fought[1:-1]:
        (side, order), (follower, _) = record.order(at), record.order(at + 1)
        is_new_turn = any(isinstance(event, events.TurnBegan) for event in record.events([at]))
        if is_new_turn or side is not follower or order.partition(" ")[0] in _CLOSERS:
            yield at
