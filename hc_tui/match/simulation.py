"""Computer against computer, with nothing saved."""

from collections.abc import Mapping
from time import perf_counter

from hc_tui.catalog.loading import Box
from hc_tui.engine.contract import Decision, Outcome
from hc_tui.engine.measures import in_units
from hc_tui.engine.plain import Plain
from hc_tui.engine.sides import Side
from hc_tui.engine.values import frozen
from hc_tui.match.codec import Codec
from hc_tui.match.play import Play


@frozen
class Simulated:
    seed: int
    outcome: Outcome
    digest: str
    slowest_turn_s: dict[Side, float]
    """The longest that each side spent over all its decisions in one turn."""
    events: tuple[Plain, ...]


def simulate(
    box: Box, options: Mapping[str, str], levels: Mapping[Side, str], seed: int, keep_events: bool
) -> Simulated:
    play = Play.opening(box, options, seed)
    spent: dict[tuple[Side, int, int], float] = {}
    events: list[Plain] = []
    while True:
        if keep_events:
            events += [
                {
                    "kind": event.kind,
                    "rule": str(event.rule),
                    "text": in_units(box.ruleset.presenter.report(event, None).text),
                }
                for act in play.acts
                for event in act.events
            ]
        play.acts.clear()
        if not isinstance(decision := play.decision, Decision):
            break
        began = perf_counter()
        play.advise(levels[decision.side])
        turn = (decision.side, decision.battle, decision.turn)
        spent[turn] = spent.get(turn, 0) + perf_counter() - began
    slowest = {side: max((time for turn, time in spent.items() if turn[0] is side), default=0) for side in Side}
    return Simulated(seed, decision, Codec(box).digest(play.position.state), slowest, tuple(events))
