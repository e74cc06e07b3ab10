"""Having a worker answer a debrief's questions. Each is a request of its own, so other players' come between."""

from collections.abc import Callable

from hc_tui.engine.debrief import Evidence, Finding
from hc_tui.match.worker import Worker
from hc_tui.review.debrief import Debrief
from hc_tui.review.evidence import plain_evidence


def answerer(debrief: Debrief, worker: Worker | None) -> Callable[[Evidence], Finding]:
    """With no worker, or one that has died, this process answers."""
    codec, source = debrief.history.codec, debrief.history.loaded.source

    def answer(evidence: Evidence) -> Finding:
        found = worker and worker.weigh(source, plain_evidence(evidence, codec))
        return codec.typed(found, Finding) if found else debrief.debriefer.answer(evidence)

    return answer
