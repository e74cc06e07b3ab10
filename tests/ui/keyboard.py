"""Playing the app by keys, without a terminal."""

import asyncio

from hc_tui.ui.app import DesertApp
from hc_tui.ui.game.screen import GameScreen


def app_for(profile, seat=None, opening=None, **looks):
    """`opening` makes a first screen of another kind."""
    show = opening and (lambda app: app.push_screen(opening(app)))
    return DesertApp(profile, seat, opening=show, **{"theme": "sand", "pace": 0} | looks)


class Keyboard:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app
        self.presses = 0

    @property
    def game(self):
        return next((screen for screen in self.app.screen_stack if isinstance(screen, GameScreen)), None)

    @property
    def strips(self):
        with self.app._context():
            return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    async def press(self, keys):
        """Press keys, named with spaces between, and wait after each for the computer to finish."""
        for key in keys.split():
            self.presses += 1
            self.app.router.press(key)
            while self.game and self.game.flow.thinking:
                await asyncio.sleep(0.005)
        await self.pilot.pause()
        await self.pilot.pause()
        return self.text

    async def type(self, text):
        return await self.press(" ".join("space" if char == " " else char for char in text))


def at_keyboard(app, script, size=(80, 24)):
    async def run():
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            await script(Keyboard(pilot))

    asyncio.run(run())
