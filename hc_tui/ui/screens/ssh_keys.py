"""The keys with which a player can connect to a host."""

from collections.abc import Sequence
from functools import partial

from hc_tui.display.rows import Ink, row
from hc_tui.player.lobby import Lobby
from hc_tui.ui.keys import Action
from hc_tui.ui.menu import Entry, Menu
from hc_tui.ui.screen import PageScreen
from hc_tui.ui.screens.question import TypingScreen
from hc_tui.ui.services import AppServices
from hc_tui.ui.typesetter import Hint, Line

_LONGEST_KEY = 4000
"""The longest RSA key has under 2,800 characters."""


class KeysScreen(PageScreen):
    heading = "Your SSH keys"

    def __init__(self, app: AppServices, lobby: Lobby) -> None:
        super().__init__(app)
        self._lobby = lobby
        self._list()

    def press(self, key: str) -> None:
        self.fault = ""
        action = self.typesetter.keys.action(key)
        if action is Action.BACK:
            self.app.pop_screen()
        elif entry := self._menu.taken_by(key, action):
            entry.run()

    def hints(self) -> Sequence[Hint]:
        name = self.typesetter.keys.name
        return [("Up/Down", "choose"), (name(Action.CONFIRM), "remove" if self._menu.index else "add"), ("Esc", "back")]

    def page(self, width: int, height: int) -> list[Line]:
        about = f"Any of these keys connects as {self._lobby.name}. Add one for each computer that you play from."
        head = self.typesetter.lines([row(), row(about), row()], width)
        return head + self._menu.lines(self.typesetter, width, height - len(head))

    def _list(self) -> None:
        entries = [Entry(row("Add a key", Ink.KEY), self._ask_for_key)]
        with self.telling_faults():
            entries += [Entry(row(key), partial(self._ask_to_remove, key)) for key in self._lobby.fingerprints()]
        self._menu = Menu(entries)

    def _ask_for_key(self) -> None:
        def add(line: str) -> None:
            self._lobby.add_key(line)
            self._list()

        text = "Paste the other computer's ~/.ssh/id_ed25519.pub. A private host's owner must list it too."
        self.app.push_screen(TypingScreen(self.app, "Add a key", text, "", _LONGEST_KEY, add))

    def _ask_to_remove(self, fingerprint: str) -> None:
        def remove() -> None:
            with self.telling_faults():
                self._lobby.remove_key(fingerprint)
            self._list()

        self.app.confirm("Remove a key", fingerprint, "Keep it", ("Remove it", remove))
