"""The staff's next order at a stop: whichever leaves the best chance of winning the career."""

from collections.abc import Sequence
from itertools import combinations
from math import fsum

from hc_tui.engine.errors import allowed
from hc_tui.engine.orders import End, Order
from hc_tui.rulesets.high_command.ai.career.outlook import outlook, with_operation
from hc_tui.rulesets.high_command.rules.career import operations, quartermaster, signals, stops
from hc_tui.rulesets.high_command.rules.career.orders import Buy, Send
from hc_tui.rulesets.high_command.rules.career.state import Career, Division, Operation, Stop
from hc_tui.rulesets.high_command.rules.forces import Choose


def at_a_stop(career: Career) -> Order:
    if career.stop is Stop.PREPARATION:
        return next(iter(line_up(career)), None) or _buy(career) or End()
    if career.stop is Stop.OPERATION:
        return Choose(_operation(career))
    return Choose(max(stops.choices(career), key=lambda word: _merit(word, career)))


def best_divisions(operation: Operation, career: Career) -> Sequence[Division]:
    present = [each for each in career.corps if not each.away]
    wanted = min(len(present), operations.divisions_for(operations.role_in(operation, career)))
    choices = combinations(present, wanted)
    return max(choices, key=lambda going: with_operation(operation, going, career, with_reward=False))


def _operation(career: Career) -> str:
    merits = {each.place: with_operation(each, best_divisions(each, career), career) for each in career.operations}
    if operations.may_rest(career):
        # The outlook without an operation is reckoned otherwise, so only its change is trusted.
        merits[stops.REST] = fsum(merits.values()) / len(merits) + outlook(stops.rested(career)) - outlook(career)
    return max(merits, key=merits.__getitem__)


def _merit(word: str, career: Career) -> float:
    if career.stop is Stop.COMMAND:
        return outlook(stops.appointed(word, career))
    if career.stop is Stop.PROMOTION:
        return outlook(stops.promoted(word, career))
    answer = career.war.signals[career.signal].answers[word]
    if not (throw := signals.gamble(answer, career.signal)):
        return outlook(signals.answered(answer, None, career))
    passed, failed = (outlook(signals.answered(answer, each, career)) for each in (True, False))
    return failed + float(throw.chance) * (passed - failed)


def line_up(career: Career) -> tuple[Send, ...]:
    """Each that is sent goes to the head of the roster, and may push another off the end."""
    assert career.operation
    best, roster = [each.id for each in best_divisions(career.operation, career)], list(career.roster)
    sends = []
    while wanted := next((each for each in best if each not in roster[: len(best)]), ""):
        roster.insert(0, roster.pop(roster.index(wanted)))
        sends.append(Send(wanted))
    return tuple(sends)


def _buy(career: Career) -> Buy | None:
    """What gains most for its price."""
    now = outlook(career)
    gains = {
        word: (outlook(quartermaster.bought(offer, career)) - now)
        / max(1, quartermaster.purchase_of(offer, career).price)
        for word, offer in quartermaster.on_offer(career).items()
        if allowed(quartermaster.check_buying, offer, career)
    }
    best = max(gains, key=gains.__getitem__, default="")
    return Buy(best) if best and gains[best] > 0 else None
