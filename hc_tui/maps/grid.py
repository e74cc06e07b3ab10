"""A table, with a character for each place."""

from itertools import cycle

from hc_tui.display.ground import Feature, FeatureKind, Site
from hc_tui.geometry.grid import Cell
from hc_tui.maps.renderer import Renderer
from hc_tui.maps.signs import SIGNS, glyphs_of

_DOT_COLUMNS, _DOT_ROWS = 6, 3
"""Open desert is blank but for a dot every six inches, to measure by."""


class Grid(Renderer):
    def draw_terrain(self, at: Cell, feature: Feature) -> None:
        if feature.kind is not FeatureKind.DESERT or not (at.x % _DOT_COLUMNS or at.y % _DOT_ROWS):
            super().draw_terrain(at, feature)

    def draw_site(self, site: Site) -> None:
        """A sign of two characters runs across two places."""
        kind = site.feature.kind
        is_westward = kind is FeatureKind.EXIT and all(at.x == 0 for at in site.places)
        # An objective keeps its own colour whoever holds it, or it would be lost among the holder's works.
        side = None if kind is FeatureKind.OBJECTIVE else site.side
        glyphs = glyphs_of("<" if is_westward else SIGNS[kind].text, site.feature, side)
        for at, glyph in zip(site.places, cycle(glyphs)):
            self.put(at, [glyph])
