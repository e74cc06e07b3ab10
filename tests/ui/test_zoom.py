"""The map's share of the window, its zooms, and what is written on it."""

from itertools import combinations, product

import pytest

from hc_tui.display.map import LineOfFire, MapModel, Overlay
from hc_tui.display.rows import Ink, Shade
from hc_tui.geometry.grid import Cell
from hc_tui.sides import Side
from hc_tui.ui.bindings import Bindings
from hc_tui.ui.keys import Action
from hc_tui.ui.map.pane import MapPane
from hc_tui.ui.palette import BASIC, MONO, Palette, themes
from hc_tui.ui.panes.layout import lay_out
from hc_tui.ui.typesetter import Typesetter
from tests.games import new_game, staff_until
from tests.maps.models import counter, desert
from tests.ui.keyboard import app_for, at_keyboard
from tests.ui.test_looks import contrast

FULL_COLOUR = [theme for theme in themes() if theme not in (BASIC, MONO)]
LARGEST_SHIPPED = {
    "card table": desert(48, 24),
    "long table": desert(60, 18),
    "stands": desert(72, 24),
    "facings": desert(15, 11, hexes=True, facing=True),
    "theatre": desert(68, 32, hexes=True),
    "boards": desert(66, 33, hexes=True, hexsides=True),
}
GROUND_INKS = [Ink.DESERT, Ink.ROAD, Ink.HILL, Ink.WOOD, Ink.VILLAGE, Ink.WADI, Ink.CLIFF, Ink.SEA, Ink.CLOUD]
GROUND_INKS += [Ink.OBJECTIVE, Ink.WORKS, Ink.AXIS_WORKS, Ink.ALLIES_WORKS]


def painted(model, size, eye=None, theme="sand"):
    return MapPane().paint(Typesetter(theme), model, eye, bool(eye), *size)


def text_of(lines):
    return ["".join(segment.text for segment in line) for line in lines]


@pytest.mark.parametrize("name", ["card table", "long table"])
@pytest.mark.parametrize("size", [(120, 40), (160, 50), (200, 55)])
def test_a_table_takes_nearly_the_whole_height_and_the_log_has_room(name, size):
    layout = lay_out(LARGEST_SHIPPED[name], *size)
    assert 0.85 * size[1] <= layout.renderer.height <= layout.body_height
    assert layout.renderer.width == layout.map_width
    assert layout.side_log >= 14


@pytest.mark.parametrize("name", LARGEST_SHIPPED)
def test_the_furthest_zoom_shows_the_whole_map(name):
    layout = lay_out(LARGEST_SHIPPED[name], 120, 40, zoom=-9)
    assert layout.renderer.width <= layout.map_width
    assert layout.renderer.height <= layout.body_height


@pytest.mark.parametrize("name", LARGEST_SHIPPED)
def test_a_larger_window_never_shows_less_of_the_map(name):
    def share(size):
        layout = lay_out(LARGEST_SHIPPED[name], *size)
        return min(1, layout.map_width / layout.renderer.width), min(1, layout.body_height / layout.renderer.height)

    for width, height in product(range(80, 210, 7), range(24, 60, 4)):
        here = share((width, height))
        for larger in (share((width + 7, height)), share((width, height + 4))):
            assert all(new >= old for new, old in zip(larger, here, strict=True)), (width, height)


def test_the_keys_zoom_and_stop_at_each_end(profile):
    async def script(keys):
        opening = keys.text
        assert await keys.press(">") != opening
        assert await keys.press("<") == opening
        furthest = await keys.press("< - < -")
        assert furthest != opening
        assert await keys.press(">") == opening

    at_keyboard(app_for(profile, staff_until(new_game(profile, "card-battle"), "movement")), script, (120, 40))


def test_a_key_that_the_player_has_bound_is_not_taken_for_zoom():
    bindings = Bindings({"undo": ("<",), "log": (">",)})
    assert bindings.faults == []
    assert [bindings.key_map.action(key) for key in "<>-"] == [Action.UNDO, Action.LOG, Action.ZOOM_OUT]


def test_the_odds_stand_by_the_target_at_the_end_of_the_line():
    units = counter(Cell(1, 1)), counter(Cell(5, 1), id="b", side=Side.ALLIES)
    overlay = Overlay(lines_of_fire=(LineOfFire(Cell(1, 1), Cell(5, 1), "22%"),))
    lines = text_of(painted(MapModel(desert(12, 3), units, overlay=overlay), (12, 3)))
    assert lines[1].startswith(" T---t")
    assert "22%" in "".join(lines)


def test_the_inset_shows_an_enemy_who_is_out_of_view():
    units = counter(Cell(1, 1)), counter(Cell(199, 69), id="b", side=Side.ALLIES)
    lines = text_of(painted(MapModel(desert(200, 70), units), (60, 24), Cell(1, 1)))
    inset = [line[-22:] for line in lines[-9:]]
    assert inset[1].startswith("|O.....  ")
    assert inset[-2].endswith(" x|")


@pytest.mark.parametrize("theme", FULL_COLOUR)
def test_every_ink_can_be_read_on_every_shade(theme):
    """WCAG asks 3 to 1 of signs, and 4.5 to 1 of text."""
    palette = Palette(theme)
    signs = {(ink, shade): palette.shaded("#", ink, shade)[1] for ink, shade in product(GROUND_INKS, Shade)}
    signs |= {(ink, None): palette[ink] for ink in (*GROUND_INKS, Ink.AXIS_SPENT, Ink.ALLIES_SPENT)}
    signs |= {(key, "cursor"): style + palette.ground_cursor for key, style in signs.items()}
    signs |= {(side, n): palette[Ink.DESERT] + palette.pen(Ink.works_of(side), n) for side in Side for n in range(7)}
    faces = {key: palette.highlighted(*key) for key in product((Ink.AXIS, Ink.ALLIES), (None, *Shade), range(7))}
    for styles, least in ((signs, 3), (faces, 4.5)):
        assert [key for key, style in styles.items() if contrast(style.color, style.bgcolor) < least] == []


@pytest.mark.parametrize("theme", themes())
def test_firer_target_and_cursor_all_differ(theme):
    def look(shade, has_cursor):
        model = MapModel(desert(3, 1), (counter(Cell(1, 0)),), overlay=Overlay({Cell(1, 0): shade} if shade else {}))
        [line] = painted(model, (3, 1), Cell(1, 0) if has_cursor else None, theme)
        style = next(segment.style for segment in line if "T" in segment.text)
        return text_of([line]), (style.color or "reversed") if style.reverse else style.bgcolor

    looks = [look(Shade.SELECTED, False), look(Shade.TARGET, False), look(Shade.TARGET, True), look(None, False)]
    assert all(one != other for one, other in combinations(looks, 2))


@pytest.mark.parametrize("theme", FULL_COLOUR)
def test_four_formations_of_each_side_have_eight_shades(theme):
    palette = Palette(theme)
    assert len({palette.highlighted(Ink.counter_of(side), None, n).bgcolor for side in Side for n in (1, 2, 3, 4)}) == 8
