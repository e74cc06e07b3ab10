"""How the game screen's room is shared out. The table never depends on it."""

from functools import lru_cache

from attrs import evolve, frozen

from hc_tui.display.ground import Ground
from hc_tui.maps.choice import renderer_for
from hc_tui.maps.renderer import Renderer
from hc_tui.maps.zooms import zooms_of

_NARROWEST_SIDEBAR, _ROOMY_SIDEBAR, _WIDEST_SIDEBAR = 20, 27, 40
_WIDEST_WHOLE = 64
_BARS = 3
"""The header, the prompt and the keys."""
_LEAST_LOG, _ROOMY_LOG, _LESSON = 3, 8, 8
_BESIDE_CLOSE_ZOOM, _WORDY_SIDEBAR, _USUAL_WIDTH = 26, 38, 120
_ARMIES_AND_FOCUS, _ARMY_AND_FOCUS = 26, 20
"""Rows of a sidebar that are enough for them, so that the log can have any more."""
_LEAST_FOR_SIDE_LOG = 32
"""The height of a window whose sidebar can spare rows for the log."""
_LEAST_BODY, _STACKED_BODY = 18, 36
"""Rows that the sidebars get beside a short map, unless lessons need them. Stacks and their odds take more."""


@frozen
class Layout:
    renderer: Renderer
    zoom: int
    """How many steps closer it is than the one that a map opens at."""
    map_width: int
    body_height: int
    own_width: int
    """0 if both armies share one sidebar."""
    under_map: int
    """Rows below a short map, up into which the log runs."""
    side_log: int
    """Rows at the foot of the right-hand sidebar that the log takes, if the map leaves it none below."""


def _sidebar_beside(renderer: Renderer, width: int) -> int:
    """The least that is left for it. The large maps scroll in any case, and their stacks and odds need room."""
    if (renderer.lattice.hexes and not renderer.is_squat) or renderer.width > _WIDEST_WHOLE:
        return _ROOMY_SIDEBAR if width >= 100 else _NARROWEST_SIDEBAR + 3
    return _NARROWEST_SIDEBAR - 1 if renderer.is_squat else _NARROWEST_SIDEBAR


@lru_cache(maxsize=4)
def lay_out(
    ground: Ground, width: int, height: int, teaching: bool = False, zoom: int = 0, side_log: bool = True
) -> Layout:
    """A map opens at the closest zoom that shows all of it. If none does, it scrolls at its usual one."""
    may_side_log = side_log and height >= _LEAST_FOR_SIDE_LOG and not teaching
    # One line is kept for a prompt that wraps.
    lines = height - _BARS - (1 if may_side_log else _LESSON if teaching else _least_log(height))
    zooms = zooms_of(ground, lines)
    usual = zooms.index(renderer_for(ground))
    # A wider window widens the sidebar before it zooms in again, or it would tell less than a narrower one.
    across = width - max(_BESIDE_CLOSE_ZOOM, min(_WORDY_SIDEBAR, _BESIDE_CLOSE_ZOOM + width - _USUAL_WIDTH))
    fitting = (n for n, each in enumerate(zooms) if each.width <= across and each.height <= lines)
    # Up to the usual zoom, a map is worth a narrower sidebar.
    whole = (n for n in range(usual + 1) if _is_whole(_around(zooms[n], width, height, teaching, may_side_log)))
    opening = max([*whole, *(n for n in fitting if n > usual)], default=usual)
    chosen = max(0, min(opening + zoom, len(zooms) - 1))
    layout = _around(zooms[opening], width, height, teaching, may_side_log)
    if not layout.side_log or zooms[chosen].width < layout.map_width:
        layout = _around(zooms[chosen], width, height, teaching, may_side_log)
    layout = evolve(layout, renderer=zooms[chosen])
    if not layout.renderer.has_rulers:
        ruled = _around(type(layout.renderer)(ground, ruled=True), width, height, teaching, may_side_log)
        is_alike = (bool(ruled.own_width), bool(ruled.side_log)) == (bool(layout.own_width), bool(layout.side_log))
        if is_alike and _is_whole(ruled) and width - ruled.map_width >= _ROOMY_SIDEBAR:
            layout = ruled
    return evolve(layout, zoom=chosen - opening)


def _is_whole(layout: Layout) -> bool:
    return layout.renderer.width <= layout.map_width and layout.renderer.height <= layout.body_height


def _around(renderer: Renderer, width: int, height: int, teaching: bool, may_side_log: bool) -> Layout:
    is_whole = renderer.width + _BESIDE_CLOSE_ZOOM <= width
    map_width = renderer.width if is_whole else min(renderer.width, width - _sidebar_beside(renderer, width))
    spare, room = width - map_width, height - _BARS
    own_width = min(spare // 2, _WIDEST_SIDEBAR) if spare >= 2 * _ROOMY_SIDEBAR else 0
    has_long_sidebar = renderer.lattice.hexsides and not own_width
    has_room_below = room - renderer.height >= max(_ROOMY_LOG, _least_log(height))
    if may_side_log and is_whole and not has_long_sidebar and not has_room_below:
        # The log needs width more than each army needs a sidebar.
        body_height, own_width = room - 1, own_width if own_width == _WIDEST_SIDEBAR or renderer.lattice.hexsides else 0
        side_log = max(body_height * 2 // 5, body_height - _ARMIES_AND_FOCUS)
        if own_width:
            side_log = max(body_height // 2, body_height - _ARMY_AND_FOCUS)
        return Layout(renderer, 0, map_width, body_height, own_width, 0, side_log)
    # A map that scrolls in any case loses little by making room.
    gives_way = renderer.has_rulers or renderer.height > room
    room -= max(_least_log(height), _LESSON if teaching and gives_way else 0)
    least = _LEAST_BODY if renderer.is_squat else max(_LEAST_BODY, 3 * room // 4)
    if renderer.lattice.hexsides:
        least = _STACKED_BODY
    body_height = min(room, max(renderer.height, 0 if teaching else least))
    return Layout(
        renderer, 0, map_width, body_height, own_width, 0 if own_width else max(0, body_height - renderer.height), 0
    )


def _least_log(height: int) -> int:
    """A tall window shares its extra rows between the log and a map that scrolls."""
    return max(_LEAST_LOG, (height - _BARS) // 9, (height - _LEAST_FOR_SIDE_LOG) // 2)
