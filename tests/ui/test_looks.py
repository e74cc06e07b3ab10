"""The game on every kind of terminal. After a change that is meant, run `make snapshots` and read the diff."""

import pytest

from hc_tui.display.map import MapModel, Overlay
from hc_tui.display.rows import Ink, Shade
from hc_tui.geometry.grid import Cell
from hc_tui.player.settings import AUTOMATIC, THEMES
from hc_tui.ui.map.pane import MapPane
from hc_tui.ui.palette import BASIC, MONO, Palette, theme_for, themes
from hc_tui.ui.screens.settings import SettingsScreen
from hc_tui.ui.typesetter import Typesetter
from tests.games import new_game, staff_until
from tests.maps.models import counter, desert
from tests.ui.keyboard import app_for, at_keyboard
from tests.ui.test_snapshots import SMALL, TextFile, pictured

HUGE = (170, 56)
COLOURED = [theme for theme in themes() if theme != MONO]
LOOKS = {
    **{theme: (SMALL, {"theme": theme}) for theme in themes()},
    "ascii": (SMALL, {"theme": MONO, "ascii_only": True}),
    "double": (HUGE, {}),
}
PLACES = ["", "m right right", "enter", "?", "/ tab", "/ %"]


def deploying(profile):
    return staff_until(new_game(profile, "halfaya-pass"), "deployment")


@pytest.mark.parametrize("name", LOOKS)
def test_look(snapshot, profile, name):
    size, looks = LOOKS[name]
    screen = ("halfaya-pass", "axis", "deployment", 1, "m right right", size)
    assert pictured(profile, screen, **looks) == snapshot.use_extension(TextFile)


def test_every_theme_can_be_chosen():
    assert set(THEMES) == {AUTOMATIC, *themes()}


@pytest.mark.parametrize(
    ("colours", "no_colour", "wanted", "drawn"),
    [
        ("truecolor", False, AUTOMATIC, "sand"),
        ("256", False, "paper", "paper"),
        ("standard", False, "paper", BASIC),
        ("standard", False, MONO, MONO),
        ("256", True, "paper", MONO),
    ],
)
def test_a_terminal_is_sent_only_what_it_can_show(colours, no_colour, wanted, drawn):
    assert theme_for(colours, no_colour, wanted) == drawn


@pytest.mark.parametrize("theme", themes())
def test_the_terminals_own_colours_are_used_everywhere_or_nowhere(profile, theme):
    """A mixture would be unreadable on either a light terminal or a dark one."""

    async def script(keys):
        for place in PLACES:
            assert (await keys.press(place)).isascii()
            for text, style, _ in (segment for strip in keys.strips for segment in strip):
                colours = [style.bgcolor, style.color] if text.strip() else [style.bgcolor]
                assert all((colour is None or colour.is_default) == (theme == MONO) for colour in colours)
            await keys.press("escape escape")

    at_keyboard(app_for(profile, deploying(profile), theme=theme, ascii_only=True), script, (100, 40))


def luminance(colour):
    shares = (part / 255 for part in colour.get_truecolor())
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05


def contrast(one, other):
    return max(luminance(one) / luminance(other), luminance(other) / luminance(one))


@pytest.mark.parametrize("theme", [theme for theme in COLOURED if theme != BASIC])
def test_text_and_counters_have_the_contrast_that_wcag_asks(theme):
    palette = Palette(theme)
    inks = [Ink.TEXT, Ink.DIM, Ink.HEADING, Ink.KEY, Ink.GOOD, Ink.BAD, Ink.WARNING, Ink.AXIS, Ink.ALLIES]
    assert [ink for ink in inks if contrast(palette[ink].color, palette[ink].bgcolor) < 4.5] == []


def test_the_colour_blind_sides_differ_in_lightness():
    palette = Palette("colour-blind")
    assert contrast(palette[Ink.AXIS].bgcolor, palette[Ink.ALLIES].bgcolor) > 4.5


@pytest.mark.parametrize("theme", themes())
@pytest.mark.parametrize("shade", [Shade.SELECTED, Shade.TARGET])
def test_a_highlight_shows_and_so_does_the_cursor_on_it(theme, shade):
    at = Cell(1, 0)
    ground, counters = desert(4, 1), (counter(at, width=2, formation_mark="1", dug_in=True),)

    def drawn(shades, cursor):
        return MapPane().paint(Typesetter(theme), MapModel(ground, counters, overlay=Overlay(shades)), at, cursor, 4, 1)

    assert drawn({}, False) != drawn({at: shade}, False) != drawn({at: shade}, True)


@pytest.mark.parametrize("place", [*PLACES, "settings"])
def test_a_resize_loses_nothing_and_leaves_no_trace(profile, place):
    async def script(keys):
        if place == "settings":
            keys.app.push_screen(SettingsScreen(keys.app))
        before = await keys.press("up up enter" if place == "settings" else place)
        for size in (HUGE, (30, 8), SMALL, (120, 40)):
            await keys.resize(*size)
            assert ("Please make the window" in await keys.settle()) == (size == (30, 8))
            assert {len(line) for line in keys.lines} == {size[0]}
        assert keys.text == before

    at_keyboard(app_for(profile, deploying(profile)), script, (120, 40))
