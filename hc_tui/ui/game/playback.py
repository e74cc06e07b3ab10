"""Playing a run of orders out on the map, briefly."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve, frozen

from hc_tui.display.map import LineOfFire
from hc_tui.engine.presenter import Presenter
from hc_tui.match.seat import Frame
from hc_tui.sides import Side

_BLOW_SECONDS, _LOSS_SECONDS, _MOVE_SECONDS = 0.25, 0.5, 0.07
_MOVE_BEATS = 10
_LONGEST_SECONDS = 4.0


@frozen
class Beat:
    view: Any
    untold: int
    """How many of the log's last events have yet to happen."""
    seconds: float
    blow: LineOfFire | None = None


def beats(
    before: Any, frames: Sequence[Frame], presenter: Presenter[Any], side: Side | None, pace: float
) -> list[Beat]:
    """One beat for each blow, and a few for all the moves between."""
    untold = sum(len(frame.events) for frame in frames)
    stride = max(1, len(frames) // _MOVE_BEATS)
    made = []
    for number, frame in enumerate(frames, 1):
        blows = 0
        for event in frame.events:
            untold -= 1
            if (report := presenter.describe_event(event, side)).target:
                seconds = _LOSS_SECONDS if len(event.results) > 1 else _BLOW_SECONDS
                made.append(Beat(before, untold, seconds, LineOfFire(report.source, report.target)))
                blows += 1
        if not blows and number % stride == 0 and number < len(frames):
            made.append(Beat(frame.view, untold, _MOVE_SECONDS))
        before = frame.view
    hurry = pace * _LONGEST_SECONDS / max(_LONGEST_SECONDS, sum(beat.seconds for beat in made))
    return [evolve(beat, seconds=beat.seconds * hurry) for beat in made] if pace else []
