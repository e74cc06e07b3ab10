"""Computer against computer, with nothing saved."""

from collections.abc import Mapping
from time import perf_counter

from attrs import frozen

from hc_tui.catalog.loading import Box
from hc_tui.engine.decisions import Decision, Outcome
from hc_tui.engine.events import Event
from hc_tui.engine.measures import in_units
from hc_tui.engine.options import settle
from hc_tui.engine.serialization import Plain
from hc_tui.match.play import Play
from hc_tui.sides import Side
from hc_tui.simulate.timing import Timesheet
from hc_tui.storage.codec import Codec


@frozen
class Simulated:
    seed: int
    outcome: Outcome
    digest: str
    timesheet: Timesheet
    events: tuple[Plain, ...]


def simulate(
    box: Box, options: Mapping[str, str], levels: Mapping[Side, str], seed: int, keep_events: bool
) -> Simulated:
    options = settle(box.ruleset.options(box.scenario), options, unattended=True)
    play, timesheet = Play.opening(box, options, seed), Timesheet()
    events: list[Plain] = []
    while True:
        for event in (event for act in play.acts for event in act.events):
            timesheet.note(event.kind)
            if keep_events:
                events.append(_as_plain(event, box))
        play.acts.clear()
        if not isinstance(decision := play.decision, Decision):
            break
        began = perf_counter()
        play.advise(levels[decision.side])
        timesheet.charge(decision.side, perf_counter() - began)
    return Simulated(seed, decision, Codec(box).digest(play.position.state), timesheet, tuple(events))


def _as_plain(event: Event, box: Box) -> Plain:
    text = in_units(box.ruleset.presenter.report(event, None).text)
    return {"kind": event.kind, "rule": str(event.rule), "text": text}
