"""A theatre map in the player's theme."""

from functools import lru_cache
from itertools import groupby

from rich.segment import Segment

from hc_tui.display.rows import Ink
from hc_tui.display.theatre import TheatreMap
from hc_tui.maps.theatre.drawing import draw_theatre
from hc_tui.ui.typesetter import Line, Typesetter


@lru_cache(maxsize=2)
def paint_theatre(typesetter: Typesetter, model: TheatreMap, width: int, height: int, share: float) -> list[Line]:
    palette = typesetter.palette

    def segment(text: str, ink: Ink, ground: Ink | None) -> Segment:
        return Segment(text, palette[ground] + palette.pen(ink) if ground else palette[ink])

    lines = (
        groupby(line, key=lambda each: (each.ink, each.ground)) for line in draw_theatre(model, width, height, share)
    )
    return [[segment("".join(glyph.char for glyph in run), *inks) for inks, run in line] for line in lines]
