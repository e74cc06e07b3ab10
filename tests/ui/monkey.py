"""Random keys and resizes through the real screens."""

import random

from hc_tui import rulesets
from hc_tui.ui.keys import DEFAULT_KEYS, Action
from tests.games import new_game
from tests.ui.keyboard import app_for, at_keyboard

_LEAVING = (Action.SUSPEND, Action.QUIT, Action.STAFF_BATTLE)
_EVERYDAY = [keys[0] for action, keys in DEFAULT_KEYS.items() if action not in _LEAVING]
# The staff's key is common, or no game would get past its set-up.
_EVERYDAY += [*"mgfeé", *["enter"] * 14, *["escape"] * 7, *["d"] * 5]
SIZES = [(80, 24), (120, 40), (160, 50), (200, 60), (91, 27), (30, 8)]


def rattle(profile, scenario, side, seed, presses, **options):
    """With no scenario it starts at the title. It gives the keys and the resizes that the app took before it ended."""
    chance = random.Random(seed)
    seat = scenario and new_game(profile, scenario, side, seed, **options)
    verbs = (seat.ruleset if seat else rulesets.load(rulesets.DEFAULT)).grammar.verbs.values()
    keys = _EVERYDAY + sorted({verb.key for verb in verbs if verb.key}) * 2
    taken = [0, 0]

    async def script(keyboard):
        app = keyboard.app
        while taken[0] < presses:
            if chance.random() < 0.15 or app.size.width < 80:
                await keyboard.resize(*chance.choice(SIZES))
                taken[1] += 1
            await keyboard.press(" ".join(chance.choices(keys, k=10)))
            if app._exit:
                return
            taken[0] += 10
            assert {len(line) for line in keyboard.lines} == {app.size.width}

    at_keyboard(app := app_for(profile, seat), script)
    assert app.crash is None
    if app.seat:
        app.seat.close()
    for path in profile.saves.path.glob("*.hcsave"):
        resumed = profile.resume(path)
        resumed.close()
        if app.seat and resumed.name == app.seat.name:
            assert resumed.decision == app.seat.decision
    return taken
