"""The top line: the title, the turn, the phase and the score."""

from hc_tui.display.rows import Ink, Row, Span
from hc_tui.display.scene import Scene
from hc_tui.ui.typesetter import Line, Typesetter

_GAP = "   "


def header(typesetter: Typesetter, scene: Scene, width: int, unsaved: bool = False) -> Line:
    """The titles give way to the turn, the phase and the score."""
    room = width - len(scene.clock + scene.phase.text + scene.score) - 3 * len(_GAP)
    both = f"{scene.subtitle}: {scene.title}"
    title = both if scene.subtitle and len(both) <= room else scene.title[: max(0, room)]
    name = Span("NOT SAVED" + _GAP, Ink.BAD) if unsaved else Span(title + _GAP, Ink.HEADING)
    left = (name, Span(scene.clock + _GAP), scene.phase)
    return typesetter.on_bar(typesetter.line(Row(left, (Span(scene.score, Ink.HEADING),)), width))
