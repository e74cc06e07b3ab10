"""How the game screen's room is shared out. The table never depends on it."""

from attrs import frozen

from hc_tui.maps.renderer import Renderer
from hc_tui.ui.map.pane import Scale

_NARROWEST_SIDEBAR, _ROOMY_SIDEBAR, _WIDEST_SIDEBAR = 20, 27, 40
_WIDEST_WHOLE = 64
_BARS = 3
"""The header, the prompt and the keys."""
_LEAST_LOG = 3
_LEAST_BODY, _STACKED_BODY = 18, 36
"""Rows that the sidebars get beside a short map, unless lessons need them. Stacks and their odds take more."""


@frozen
class Layout:
    scale: Scale
    map_width: int
    body_height: int
    own_width: int
    """0 if both armies share one sidebar."""
    under_map: int
    """Rows below a short map, up into which the log runs."""


def _sidebar_beside(renderer: Renderer, width: int) -> int:
    """The least that is left for it. The large maps scroll in any case, and their stacks and odds need room."""
    if (renderer.lattice.hexes and not renderer.is_squat) or renderer.width > _WIDEST_WHOLE:
        return _ROOMY_SIDEBAR if width >= 100 else _NARROWEST_SIDEBAR + 3
    return _NARROWEST_SIDEBAR - 1 if renderer.is_squat else _NARROWEST_SIDEBAR


def lay_out(renderer: Renderer, width: int, height: int, teaching: bool = False) -> Layout:
    room = height - _BARS - _LEAST_LOG
    # A table twice the size is worth more than a second sidebar.
    tall, wide = 2 * renderer.height <= room, 2 * renderer.width + _ROOMY_SIDEBAR <= width
    scale = Scale(2, 2) if tall and wide else Scale(1, 2) if tall and renderer.is_squat else Scale()
    map_width = min(renderer.width * scale.x, width - _sidebar_beside(renderer, width))
    spare = width - map_width
    own_width = min(spare // 2, _WIDEST_SIDEBAR) if spare >= 2 * _ROOMY_SIDEBAR else 0
    least = _LEAST_BODY if renderer.is_squat else max(_LEAST_BODY, 3 * room // 4)
    if renderer.lattice.hexsides:
        least = _STACKED_BODY
    body_height = min(room, max(renderer.height * scale.y, 0 if teaching else least))
    return Layout(
        scale, map_width, body_height, own_width, 0 if own_width else max(0, body_height - renderer.height * scale.y)
    )
