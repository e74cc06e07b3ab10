"""How the screens look. After a change that is meant, run `make snapshots` and read the diff."""

from string import ascii_letters, digits

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from tests.games import new_game, staff_until
from tests.ui.keyboard import app_for, at_keyboard

SMALL, LARGE = (80, 24), (120, 40)
SCREENS = {
    # name: scenario, side, phase, turn, keys, size
    "title": (None, None, None, 1, "", SMALL),
    "new-game": (None, None, None, 1, "home down enter down down down down enter", SMALL),
    "new-career": (None, None, None, 1, "home enter down down", SMALL),
    "cards": ("second-axis-offensive", "axis", "cards", 1, "right", SMALL),
    "deployment": ("halfaya-pass", "axis", "deployment", 1, "", SMALL),
    "moving": ("beda-fomm", "axis", "movement", 3, "m right right", SMALL),
    "formation-move": ("card-battle", "axis", "movement", 1, "g L", LARGE),
    "aiming": ("card-battle", "axis", "Axis fire", 2, "f", SMALL),
    "battle": ("card-battle", "allies", "Allied fire", 3, "", LARGE),
    "standing-order": ("card-battle", "axis", "movement", 1, "o a L L enter o", SMALL),
    "tutorial": ("tutorial", "axis", "movement", 1, "m right right", SMALL),
    "typed-order": ("beda-fomm", "axis", "movement", 1, ": m o tab", SMALL),
    "help": ("beda-fomm", "axis", "deployment", 1, "?", SMALL),
    "legend": ("beda-fomm", "axis", "deployment", 1, "? enter", SMALL),
    "look-up": ("beda-fomm", "axis", "deployment", 1, "/ t r e n c h", SMALL),
    "result": ("tunisia", "axis", "movement", 5, "C down enter", SMALL),
    "campaign": ("tunisia", "axis", "cards", 1, "C down enter enter", SMALL),
}


class TextFile(SingleFileSnapshotExtension):
    file_extension = _file_extension = "txt"
    _write_mode = WriteMode.TEXT


def pictured(profile, screen, **looks):
    """The screen's text, then a letter for the style of each character, then what the letters mean."""
    scenario, side, phase, turn, keys, size = screen
    seat = scenario and staff_until(new_game(profile, scenario, side), phase, turn)
    strips = []

    async def script(keyboard):
        await keyboard.press(keys)
        strips.extend(keyboard.strips)

    at_keyboard(app_for(profile, seat, **looks), script, size)
    styles = sorted({str(segment.style) for strip in strips for segment in strip})
    letters = dict(zip(styles, ascii_letters + digits, strict=False))
    text = [strip.text.rstrip() for strip in strips]
    inks = ["".join(letters[str(segment.style)] * len(segment.text) for segment in strip) for strip in strips]
    return "\n".join([*text, "", *inks, "", *(f"{letter}  {style}" for style, letter in letters.items()), ""])


@pytest.fixture
def picture(snapshot):
    return snapshot.use_extension(TextFile)


@pytest.mark.parametrize("name", SCREENS)
def test_screen(picture, profile, name):
    assert pictured(profile, SCREENS[name]) == picture
