"""The other players on a host: offers, games in hand, and games to watch."""

from collections.abc import Callable, Sequence
from functools import partial

from hc_tui.catalog.loading import LoadedScenario
from hc_tui.catalog.setup import LONGEST_NAME
from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.player import daily
from hc_tui.player.lobby import Lobby, Pairing, Standing
from hc_tui.sides import Side
from hc_tui.storage.recovery import Recoverable
from hc_tui.ui.form import Field
from hc_tui.ui.keys import Action
from hc_tui.ui.menu import Entry, Menu
from hc_tui.ui.screen import PageScreen
from hc_tui.ui.screens.new_game import OptionsScreen, ScenarioScreen
from hc_tui.ui.screens.records import RecordsScreen
from hc_tui.ui.screens.ssh_keys import KeysScreen
from hc_tui.ui.services import AppServices
from hc_tui.ui.typesetter import Hint, Line, clipped

NEWS_SECONDS = 2
_DISMISS, _BAR = "X", "w"
_FOOT = 3
_URGENT = (Standing.YOUR_MOVE, Standing.CHALLENGED)
_ENTER = {Standing.CHALLENGED: "accept", Standing.OPEN: "accept", Standing.WATCHABLE: "watch", Standing.OFFERED: ""}
_DISMISSALS = {Standing.CHALLENGED: "decline", Standing.OFFERED: "withdraw", Standing.FINISHED: "clear"}
_DISMISSALS[Standing.DAMAGED] = "clear"


class LobbyScreen(PageScreen):
    heading = "Other players"

    def __init__(self, app: AppServices, lobby: Lobby) -> None:
        super().__init__(app)
        self._lobby = lobby
        self._menu = Menu(browsed=True)
        self._pairings: Sequence[Pairing] = ()
        self._online: Sequence[str] = ()
        self._list()

    def on_mount(self) -> None:
        self.set_interval(NEWS_SECONDS, self.on_screen_resume)

    def on_screen_resume(self) -> None:
        if self.is_current:
            self._list()
            self.redraw()

    def press(self, key: str) -> None:
        self.fault = ""
        action, chosen = self.typesetter.keys.action(key), self._chosen
        if action is Action.BACK:
            self.app.pop_screen()
        elif chosen and key == _DISMISS and chosen.standing in _DISMISSALS:
            deed = _DISMISSALS[chosen.standing].capitalize()
            dismiss = partial(self._do, self._lobby.dismiss, chosen.id)
            self.app.confirm(deed, f"{chosen.title}: {chosen.sides}.", "Keep it", (f"{deed} it", dismiss))
        elif chosen and key == _BAR and _is_barrable(chosen):
            self._do(self._lobby.bar_spectators, chosen.id, not chosen.barred)
        elif entry := self._menu.taken_by(key, action):
            entry.run()

    def hints(self) -> Sequence[Hint]:
        name, chosen = self.typesetter.keys.name, self._chosen
        hints = [("Up/Down", "choose"), (name(Action.CONFIRM), _ENTER.get(chosen.standing, "open") if chosen else "go")]
        if chosen:
            hints.append((_DISMISS, _DISMISSALS.get(chosen.standing, "")))
        if chosen and _is_barrable(chosen):
            hints.append((_BAR, f"{'allow' if chosen.barred else 'forbid'} watching"))
        return [*(hint for hint in hints if hint[1]), (name(Action.BACK), "back")]

    def page(self, width: int, height: int) -> list[Line]:
        typesetter, chosen = self.typesetter, self._chosen
        online = f"Also connected: {', '.join(self._online)}" if self._online else "Nobody else is connected."
        head = [typesetter.blank(width), typesetter.line(row(f" {online}", Ink.DIM), width), typesetter.blank(width)]
        about = _about(chosen) if chosen else "You need not be here at the same time: a game waits for its next move."
        foot = [typesetter.rule(width), *typesetter.padded(typesetter.lines([row(about)], width), width, _FOOT)]
        room = height - len(head) - len(foot)
        return head + typesetter.padded(self._menu.lines(typesetter, width, room), width, room) + foot

    @property
    def _chosen(self) -> Pairing | None:
        return self._pairings[self._menu.index] if self._menu.index < len(self._pairings) else None

    def _list(self) -> None:
        """The choice stays on the same game as others come and go, or Enter could accept the wrong one."""
        app, lobby, was, from_end = (
            self.app,
            self._lobby,
            self._chosen,
            len(self._menu.entries) - self._menu.index,
        )
        barred = False
        with self.telling_faults():
            self._pairings, self._online, barred = lobby.pairings(), lobby.online(), lobby.bars_spectators_from_solo()
        self._menu.entries = [
            *(Entry(_row(pairing), partial(sit, self, lobby, pairing)) for pairing in self._pairings),
            Entry(row("Challenge a player, or post an open game", Ink.KEY), self._offer),
            Entry(row("Today's daily battle: the table"), self._daily_table),
            Entry(
                row("Let others watch your games against the computer", right="no" if barred else "yes"),
                partial(self._do, lobby.bar_spectators, None, not barred),
            ),
            Entry(row("Your SSH keys"), lambda: app.push_screen(KeysScreen(app, lobby))),
        ]
        if was:
            places = (number for number, pairing in enumerate(self._pairings) if pairing.id == was.id)
            self._menu.index = next(places, len(self._pairings))
        elif from_end:
            self._menu.index = len(self._menu.entries) - from_end

    def _offer(self) -> None:
        self.app.push_screen(ScenarioScreen(self.app, partial(OfferScreen, lobby=self._lobby)))

    def _daily_table(self) -> None:
        self.app.push_screen(RecordsScreen(self.app, daily.today().isoformat()))

    def _do(self, deed: Callable[..., None], *arguments: object) -> None:
        with self.telling_faults():
            deed(*arguments)
        self._list()


class OfferScreen(OptionsScreen):
    deed = "offer it"

    def __init__(self, app: AppServices, loaded: LoadedScenario, lobby: Lobby) -> None:
        self._lobby = lobby
        self._side = Field("Your side", "The army that you command.", Side.AXIS, tuple(map(str, Side)))
        about = "A player's name on this host. Leave it empty, and anyone may take the game."
        self._opponent = Field("Opponent", about, longest=LONGEST_NAME, blank="anyone")
        super().__init__(app, loaded, [self._opponent, self._side], loaded.ruleset.options(loaded.scenario))
        self.heading = f"Offer a game: {loaded.scenario.title}"

    def take(self, options: dict[str, str]) -> None:
        self._lobby.offer(self.loaded, Side(self._side.value), options, self._opponent.value.strip())
        while not isinstance(self.app.screen, LobbyScreen):
            self.app.pop_screen()


def sit(screen: PageScreen, lobby: Lobby, pairing: Pairing, go_back: bool = False) -> None:
    with screen.telling_faults():
        try:
            screen.app.open_game(lobby.sit(pairing.id, go_back), briefed=pairing.standing.is_offer)
        except Recoverable as error:
            again = partial(sit, screen, lobby, pairing, go_back=True)
            text = f"This game's save is damaged. {error.cost}"
            screen.app.confirm("A damaged save", text, "Leave it as it is", ("Go back to it", again))


def _is_barrable(pairing: Pairing) -> bool:
    return pairing.standing in (Standing.YOUR_MOVE, Standing.THEIR_MOVE, Standing.OFFERED)


def _row(pairing: Pairing) -> Row:
    left = Span(clipped(pairing.title, 25) + " ", Ink.HEADING), Span(pairing.sides)
    return Row(left, (Span(pairing.standing, Ink.GOOD if pairing.standing in _URGENT else Ink.DIM),))


def _about(pairing: Pairing) -> str:
    sides = "; ".join(f"{side.noun}: {pairing.players[side]}" for side in Side)
    return f"{sides}. {pairing.detail}" + (" You have forbidden spectators." if pairing.barred else "")
