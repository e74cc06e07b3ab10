"""What runs in a worker's process. It is sent a position, and answers with orders, or with a debrief's finding."""

import gc
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable
from hashlib import blake2b
from queue import SimpleQueue
from typing import NoReturn

import msgpack

from hc_tui.catalog.loading import LoadedScenario, load_source
from hc_tui.engine.serialization import Plain
from hc_tui.match.line import Line
from hc_tui.match.play import Play
from hc_tui.storage.codec import Codec

SLICE_SECONDS = 0.5
"""After this long it answers with what it has, and is asked again, so that others who share it have their turn."""
_MOST_SCENARIOS = 16


def key_of(source: Plain) -> bytes:
    return blake2b(msgpack.packb(source)).digest()


class Thinker:
    def __init__(self) -> None:
        self._scenarios: dict[bytes, tuple[LoadedScenario, Codec]] = {}
        """The last to be used comes last. The staff's caches are warm for as long as its scenario is kept."""

    def answer(self, request: Plain, ask: Callable[[Plain], Plain]) -> Plain:
        """`ask` puts a question to whoever sent the request."""
        key = request["scenario"]
        source = None if key in self._scenarios else ask({"wanted": "scenario"})
        try:
            work = _finding if "evidence" in request else _thought
            return work(*(self._recall(key) if source is None else self._learn(source)), request)
        except MemoryError:
            # Its caches may be the cause, and the worker that replaces it will have none.
            raise
        except Exception:
            return {"fault": traceback.format_exc()}

    def _recall(self, key: bytes) -> tuple[LoadedScenario, Codec]:
        self._scenarios[key] = self._scenarios.pop(key)
        return self._scenarios[key]

    def _learn(self, source: Plain) -> tuple[LoadedScenario, Codec]:
        if len(self._scenarios) == _MOST_SCENARIOS:
            del self._scenarios[next(iter(self._scenarios))]
        # The key is worked out here, so that no player can put a scenario in the place of another's.
        key, loaded = key_of(source), load_source(source)
        self._scenarios[key] = loaded, Codec(loaded)
        return self._scenarios[key]


def _thought(loaded: LoadedScenario, codec: Codec, request: Plain) -> Plain:
    play = Play(loaded.ruleset, int(request["seed"]), codec.position(request["position"]))
    asked, deadline = play.decision, time.monotonic() + SLICE_SECONDS
    while request["level"]:
        play.advise(request["level"])
        if play.decision != asked or time.monotonic() > deadline:
            break
    acts = [act.order or [codec.plain_event(remark) for remark in act.events] for act in play.acts]
    return {"acts": acts, **codec.plain_position(play.position, {})}


def _finding(loaded: LoadedScenario, codec: Codec, request: Plain) -> Plain:
    # Imported late, since a worker is started for every game and few are debriefed.
    from hc_tui.review.evidence import read_evidence

    assert loaded.ruleset.debriefer
    return {"finding": codec.plain(loaded.ruleset.debriefer().answer(read_evidence(request["evidence"], codec)))}


def main() -> NoReturn:
    """Serve one player on standard input and output."""
    line = Line(open(0, "rb"), open(1, "wb"))  # noqa: SIM115
    sys.stdout = sys.stderr
    received: SimpleQueue[Plain] = SimpleQueue()

    def listen() -> None:
        # The input ends however the player's process does, and this ends with it, even in the middle of a thought.
        try:
            while True:
                received.put(line.receive())
        finally:
            os._exit(0)

    def ask(message: Plain) -> Plain:
        line.send(message)
        return received.get()

    threading.Thread(target=listen, daemon=True).start()
    gc.freeze()
    gc.set_threshold(50_000)
    thinker, request = Thinker(), received.get()
    while True:
        request = ask(thinker.answer(request, ask))


if __name__ == "__main__":
    main()
