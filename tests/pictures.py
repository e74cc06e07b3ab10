"""`make pictures`: the README's pictures, taken from real games."""

import io
import re
import tempfile
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.segment import Segment, Segments

from hc_tui.player.profile import Profile
from tests.games import catch_up, new_game, staff_until
from tests.ui.keyboard import app_for, at_keyboard

SIZE = (120, 40)


async def take(name, keys, keyboard):
    await keyboard.press(keys)
    console = Console(file=io.StringIO(), width=SIZE[0], record=True, color_system="truecolor")
    console.print(Segments(segment for strip in keyboard.strips for segment in (*strip, Segment.line())), end="")
    # Without its web fonts the picture needs no network.
    svg = re.sub(r"\s*@font-face \{.*?\}", "", console.export_svg(title="hc-tui", unique_id="t"), flags=re.DOTALL)
    svg = svg.replace("<text ", '<text xml:space="preserve" ').replace("&#160;", " ")
    Path(f"docs/{name}.svg").write_text(svg, encoding="utf-8")


with tempfile.TemporaryDirectory() as scratch:
    profile = Profile(Path(scratch))
    seat = new_game(profile, "career", seed=8, length="full", lessons="off")
    while seat.decision.battle < 3:
        staff_until(seat, "preparation").delegate(whole_battle=True)
        catch_up(seat)
    at_keyboard(app_for(profile, staff_until(seat, "operation")), partial(take, "career", "down"), SIZE)
    seat = staff_until(new_game(profile, "second-axis-offensive", seed=8), "movement", turn=3)
    at_keyboard(app_for(profile, seat), partial(take, "battle", "space g right right right"), SIZE)
    seat = new_game(profile, "first-british-offensive", seed=8)
    at_keyboard(app_for(profile, seat), partial(take, "theatre", "i"), SIZE)
    seat = staff_until(new_game(profile, "western-desert/sidi-rezegh", seed=8), "Axis phase", turn=4)
    at_keyboard(app_for(profile, seat), partial(take, "hexes", "m right"), SIZE)
