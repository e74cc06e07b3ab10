"""The evidence for one of a debrief's questions: read from a history, and as plain data for another process."""

from typing import Any

from hc_tui.engine.debrief import Evidence, Question, Topic
from hc_tui.engine.dice import SeededDice
from hc_tui.engine.serialization import Plain
from hc_tui.review.history import History
from hc_tui.sides import Side
from hc_tui.storage.codec import Codec


def state_at(history: History, position: int, seed: int = 0) -> Any:
    """It is made from the view, so it holds no secret of the enemy's."""
    return history.ruleset.sample_state(history.view(position), SeededDice(seed, "debrief"))


def gather(history: History, question: Question, side: Side) -> Evidence:
    topic, first, last = question
    if not last:
        return Evidence(topic, side, state_at(history, first))
    led_to = range(first + 1, last + 1)
    orders = tuple(words for at in led_to if (words := history.order(at)[1]))
    opening, closing = state_at(history, first), state_at(history, last - 1)
    return Evidence(topic, side, opening, closing, orders, tuple(history.events(led_to)))


def plain_evidence(evidence: Evidence, codec: Codec) -> Plain:
    return {
        "topic": evidence.topic.value,
        "side": evidence.side.value,
        "states": [codec.plain(state) for state in (evidence.opening, evidence.closing) if state],
        "orders": evidence.orders,
        "events": [codec.plain_event(event) for event in evidence.events],
    }


def read_evidence(data: Plain, codec: Codec) -> Evidence:
    opening, closing, *_ = (*map(codec.state, data["states"]), None)
    events = tuple(map(codec.event, data["events"]))
    return Evidence(Topic(data["topic"]), Side(data["side"]), opening, closing, tuple(data["orders"]), events)
