"""A player who knows nothing, and does only what the lesson in front of them says."""

import io
import re

from hc_tui.engine.decisions import Decision
from hc_tui.engine.text import KEY
from hc_tui.geometry.grid import Cell
from hc_tui.ui.keys import Action
from tests.text.talking import talk

MOST_STEPS = 120
_STEP = re.compile(rf"{KEY.pattern}(?: (twice|three times))?|\b(\w) for [A-Z]")
_TIMES = {None: 1, "twice": 2, "three times": 3}


def lesson_at(seat, spoken=False):
    rows = seat.ruleset.presenter.scene(seat.view).lesson
    rows = seat.ruleset.narrator.undrawn(seat.view, rows) if spoken else rows
    assert rows, f"no lesson at {seat.decision}"
    title, _, text = rows[0].text.partition(". ")
    return title, text


def orders_in(text):
    """Those quoted in the sentence that begins with "Type"."""
    orders = re.findall(r"'([^']+)'", text.partition("Type ")[2].partition(". ")[0])
    assert orders, f"nothing to type: {text}"
    return orders


def keys_in(text, seat, keymap):
    """Those named in the sentence that begins with "Press"."""
    verbs, keys = seat.ruleset.grammar.verbs, []
    for step in _STEP.finditer(text.partition("Press ")[2].partition(". ")[0]):
        word, times, letter = step.groups()
        key = letter or (verbs[word].key.value if word in verbs else keymap.keys[Action(word)][0])
        keys += [key] * _TIMES[times]
    assert keys, f"nothing to press: {text}"
    return " ".join(keys)


class Typist(io.BytesIO):
    """Standard input, on which each line is typed only when it is asked for. `strays` come first."""

    def __init__(self, seat, strays=()):
        super().__init__()
        self.taught, self._seat, self._lines = [], seat, list(strays)

    def readline(self, *_):
        if not self._lines:
            assert len(self.taught) < MOST_STEPS, f"stuck on {self.taught[-3:]}"
            title, text = lesson_at(self._seat, spoken=True)
            self.taught.append(title)
            self._lines = orders_in(text)
        return f"{self._lines.pop(0)}\n".encode()


def follow_in_text(profile, seat, strays=()):
    """What was said, and the titles of the lessons that were followed."""
    typist = Typist(seat, strays)
    return talk(profile, seat, source=typist), typist.taught


async def _stop_out_of_reach(keys):
    await keys.press("g")
    while any(line.rstrip().endswith("| Out of enemy reach") for line in keys.lines):
        await keys.press("right")
    await keys.press("left enter")


async def _attack_the_dump(keys):
    await keys.press("o t")
    for _ in range(5):
        if keys.game.builder.unit == "allies-s1":
            break
        await keys.press("tab")
    await keys.press("enter")


async def _point(keys, goal):
    builder = keys.game.builder
    while (at := builder.cursor) != goal:
        await keys.press("down" if at.y < goal.y else "up" if at.y > goal.y else "right" if at.x < goal.x else "left")
        assert builder.cursor != at, keys.text


async def _do_as_told(keys, seat, text):
    """Where the text says to pick a unit or to point, the spoken lesson's order stands in for the player's eyes."""
    order, builder = orders_in(lesson_at(seat, spoken=True)[1])[0].split(), keys.game.builder
    if "Put the cursor" in text:
        await _point(keys, builder.scene.map.place_of(order[1]))
    *first, last = keys_in(text, seat, keys.app.typesetter.keys).split()
    await keys.press(" ".join(first))
    if ", point " in text:
        await _point(keys, Cell.read(order[-1]))
    await keys.press(last)


BY_EYE = {"Shoot first": _stop_out_of_reach, "Burn the dump": _attack_the_dump}
"""The lessons that say to watch the screen."""


async def follow_by_keys(keys, seat, watch=lambda title: None):
    """The titles of the lessons that were followed. A question or a refusal is noted among them as "?" or "!"."""
    taught = []
    while isinstance(seat.decision, Decision):
        assert len(taught) < MOST_STEPS, f"stuck on {taught[-3:]}\n{keys.text}"
        if keys.app.screen is not keys.game or keys.game.commands.question:
            taught += ["?"] if keys.app.screen is keys.game else []
            watch("?")
            await keys.press("enter")
            continue
        title, text = lesson_at(seat)
        assert f"{title}. " in keys.text, keys.text
        assert not re.search(r"\{\w", keys.text), keys.text
        taught += ["!", title] if keys.game.commands.refusal else [title]
        watch(title)
        if title in BY_EYE:
            await BY_EYE[title](keys)
        else:
            await _do_as_told(keys, seat, text)
    return taught
