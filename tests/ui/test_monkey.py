"""Random keys and resizes through the real screens."""

import random

import pytest

from hc_tui.ui.keys import DEFAULT_KEYS, Action
from tests.games import new_game
from tests.ui.keyboard import app_for, at_keyboard

RARE = (Action.SUSPEND, Action.QUIT, Action.STAFF_BATTLE, Action.RULES, Action.THIS_RULE)
KEYS = [keys[0] for action, keys in DEFAULT_KEYS.items() if action not in RARE]
KEYS += [*"mmggffFarectpwXATGGPPWEEsVOOo+/Ré", *["enter"] * 14, *["escape"] * 5, "d d", "d d"]
SIZES = [(80, 24), (120, 40), (200, 60), (91, 27), (30, 8)]


def rattle(profile, scenario, side, seed, presses):
    chance = random.Random(seed)
    seat = new_game(profile, scenario, side, seed)

    async def script(keys):
        for _ in range(presses // 10):
            if chance.random() < 0.15 or keys.app.size.width < 80:
                await keys.pilot.resize_terminal(*chance.choice(SIZES))
            await keys.press(" ".join(chance.choices(KEYS, k=10)))
            if keys.app.seat is None:
                break
            assert {len(line) for line in keys.lines} == {keys.app.size.width}

    at_keyboard(app_for(profile, seat), script)
    seat.close()
    assert profile.resume(profile.saves.find(seat.name)).decision == seat.decision


@pytest.mark.parametrize(
    ("scenario", "side"),
    [
        ("halfaya-pass", "axis"),
        ("tunisia", "both"),
        ("card-battle", "allies"),
        ("sidi-rezegh", "axis"),
        ("random-battle", "both"),
        ("gallabat", "allies"),
        ("el-agheila", "both"),
        ("mediterranean", "axis"),
        ("night-assault", "both"),
    ],
)
def test_random_keys_break_nothing(profile, scenario, side):
    rattle(profile, scenario, side, 1, 300)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("side", ["axis", "allies", "both"])
@pytest.mark.parametrize(
    "scenario",
    [
        "beda-fomm",
        "halfaya-pass",
        "first-british-offensive",
        "nibeiwa",
        "random-battle",
        "gallabat",
        "sidi-bou-zid",
        "dash-for-the-canal",
        "first-offensive",
        "france-fights-on",
        "tank-action",
    ],
)
def test_many_random_keys_break_nothing(profile, scenario, side, seed):
    rattle(profile, scenario, side, seed, 1500)
