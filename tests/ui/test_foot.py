"""The foot of the screen lists only keys that work now. A seeded player who knows no others presses them."""

import random
from collections import Counter

import pytest

from hc_tui.ui.game import bars
from hc_tui.ui.game.screen import GameScreen
from hc_tui.ui.spots import spot_at
from tests.games import new_game
from tests.ui.keyboard import app_for, at_keyboard

WIDTH = 300
"""Room for every key."""
PRESSES = 150


def listed(game):
    """Each key, with its label."""
    line = bars.key_line(game.typesetter, game.flow, game.commands, WIDTH)
    keys, x = {}, 0
    for hint in "".join(part.text for part in line).rstrip().split("  "):
        spots = (spot_at(line, column) for column in range(x, x + len(hint)))
        keys |= {found[0].key: hint for found in spots if found and found[0].key}
        x += len(hint) + 2
    return {key: hint for key, hint in keys.items() if not hint.endswith(("suspend", "quit"))}


def state(keys):
    game = keys.game
    builder, commands = game.builder, game.commands
    in_hand = builder.partial, builder.cursor, builder.unit, commands.menu, commands.menu and commands.menu.index
    shown = commands.question, commands.zoom, commands.overlay, game.flow.hint
    return keys.app.screen, keys.app.seat.revision, in_hand, shown


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scenario", "side"),
    [
        ("card-battle", "axis"),
        ("high-command/halfaya-pass", "allies"),
        ("sidi-rezegh", "axis"),
        ("gallabat", "allies"),
        ("first-offensive", "axis"),
        ("mediterranean", "allies"),
        ("night-assault", "allies"),
    ],
)
def test_every_listed_key_does_something(profile, scenario, side):
    walk(profile, new_game(profile, scenario, side, level="recruit"))


async def check_the_order_in_hand(keys, key, before):
    """Tab never drops it, and Esc takes back just the step that the last key took."""
    commands = keys.game.commands
    after = commands._stage
    if after.partial and not after.menu:
        await keys.press("tab [")
        assert commands._stage.partial == after.partial
    if (
        after[:2] != before[:2]
        and not (before.is_idle or after.is_idle)
        and before.partial[:1] in ((), after.partial[:1])
    ):
        await keys.press("escape")
        assert commands._stage == before
        await keys.press(key)


def walk(profile, seat):
    chance, tried, faults = random.Random(1), Counter(), []

    async def script(keys):
        game, commands = keys.game, keys.game.commands
        for _ in range(PRESSES):
            while not isinstance(keys.app.screen, GameScreen):
                await keys.press("escape")
            if seat.over:
                return
            if not (commands.menu or commands.question) and chance.random() < 0.3:
                await keys.press(chance.choice(("tab", "tab", "left", "down", "v")))
            hints, phase, before = listed(game), seat.decision.phase, state(keys)
            if commands.menu and not game.builder.partial:
                # The game's own menu could end the test.
                hints.pop("enter")
            situation = phase, game.builder.partial[:1]
            # Looking things up is the same in every phase.
            counted = {key: (hint, key) if key in "/?Rx<>" else (situation, hint, key) for key, hint in hints.items()}
            key = min(hints, key=lambda key: (tried[counted[key]], chance.random()))
            tried[counted[key]] += 3 if key in "/?Rx<>" else 1
            stage = commands._stage
            await keys.press(key)
            if bool(commands.refusal) != hints[key].endswith("why not") or (
                state(keys) == before and not commands.refusal
            ):
                faults.append((situation, hints[key], key, commands.refusal and commands.refusal.reason))
            if keys.app.screen is game and not commands.question and before[1] == seat.revision and key != "escape":
                await check_the_order_in_hand(keys, key, stage)

    at_keyboard(app_for(profile, seat), script)
    assert len({counted[0][0] for counted in tried if len(counted) == 3}) > 1, "it never left the first phase"
    assert not faults, "\n".join(map(str, dict.fromkeys(faults)))
