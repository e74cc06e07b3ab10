"""How the game screen's room is shared out. The table never depends on it."""

from hc_tui.engine.display import Board
from hc_tui.engine.values import frozen

_NARROWEST_SIDEBAR, _ROOMY_SIDEBAR, _WIDEST_SIDEBAR = 20, 27, 40
_BARS = 3
"""The header, the prompt and the keys."""
_LEAST_LOG = 3
_LEAST_BODY = 18
"""Rows that the sidebars get beside a short map, unless lessons need them."""


@frozen
class Layout:
    scale: int
    map_width: int
    body_height: int
    own_width: int
    """0 if both armies share one sidebar."""


def lay_out(board: Board, width: int, height: int, teaching: bool = False) -> Layout:
    room = height - _BARS - _LEAST_LOG
    # A table twice the size is worth more than a second sidebar.
    scale = 2 if 2 * board.width + _ROOMY_SIDEBAR <= width and 2 * board.height <= room else 1
    map_width = min(board.width * scale, width - _NARROWEST_SIDEBAR)
    spare = width - map_width
    own_width = min(spare // 2, _WIDEST_SIDEBAR) if spare >= 2 * _ROOMY_SIDEBAR else 0
    return Layout(scale, map_width, min(room, max(board.height * scale, 0 if teaching else _LEAST_BODY)), own_width)
