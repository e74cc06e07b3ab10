"""The title screen."""

from collections.abc import Callable, Sequence
from functools import partial

from hc_tui import rulesets
from hc_tui.catalog.loading import load_scenario
from hc_tui.catalog.setup import agree
from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.engine.errors import GameError
from hc_tui.engine.measures import counted
from hc_tui.match.seat import Seat
from hc_tui.player.lobby import Lobby, Standing
from hc_tui.storage.folder import Listing
from hc_tui.ui.keys import Action
from hc_tui.ui.menu import Entry, Menu
from hc_tui.ui.screen import PageScreen
from hc_tui.ui.screens.lobby import NEWS_SECONDS, LobbyScreen, sit
from hc_tui.ui.screens.lookup import LookupScreen
from hc_tui.ui.screens.new_game import ScenarioScreen
from hc_tui.ui.screens.records import RecordsScreen
from hc_tui.ui.screens.saved_games import SavedGamesScreen, resume
from hc_tui.ui.screens.settings import SettingsScreen
from hc_tui.ui.services import AppServices
from hc_tui.ui.typesetter import Hint, Line, clipped

_TUTORIAL = "high-command/tutorial"
_NAME = r"""
 _   _  ____       _____ _   _ ___
| | | |/ ___|     |_   _| | | |_ _|
| |_| | |     ___   | | | | | || |
|  _  | |___ |___|  | | | |_| || |
|_| |_|\____|       |_|  \___/|___|
"""
_VIGNETTE = (
    "           .     .   ^^^^^^    .     .     .  ##  .     ",
    "    H1  M1    T1      ^^^^^^  r1         **     m1      ",
    "=A1======M1====T1=======================c1**=m1======h1=",
    "     .  E1 .    T1  R1 .     .     .  c1 **  .   a1     ",
)
_AFTER_GAMES = 5
"""The entries that come after the ways to begin a game."""
_WIDTH = len(_VIGNETTE[0])
_GROUND = {"^": Ink.HILL, "#": Ink.VILLAGE, "=": Ink.ROAD, "*": Ink.ALLIES_WORKS}


class TitleScreen(PageScreen):
    def __init__(self, app: AppServices) -> None:
        super().__init__(app)
        self.heading = f"hc-tui: {app.profile.player}".removesuffix(": ")
        self._menu = Menu(self._entries())

    def on_mount(self) -> None:
        if self.app.profile.lobby:
            self.set_interval(NEWS_SECONDS, self.on_screen_resume)

    def on_screen_resume(self) -> None:
        """A game may have been renamed or deleted since, or another player have moved."""
        if self.is_current:
            entries, label = self._entries(), self._menu.entries[self._menu.index].row.left
            index = next((number for number, entry in enumerate(entries) if entry.row.left == label), 0)
            self._menu.entries, self._menu.index = entries, index
            self.redraw()

    def _entries(self) -> list[Entry]:
        app = self.app
        tried = " (tried)" if app.profile.daily_tried() else ""
        entries = [
            Entry(row("New game"), lambda: app.push_screen(ScenarioScreen(app))),
            Entry(_noted("Tutorial", "learn in ten minutes"), partial(self._begin, self._tutorial)),
            Entry(
                _noted("Daily battle", f"the same for everyone{tried}"), partial(self._begin, app.profile.daily_game)
            ),
            Entry(row("Saved games"), lambda: app.push_screen(SavedGamesScreen(app))),
            Entry(row("Rules and odds"), self._choose_rules),
            Entry(row("Records"), lambda: app.push_screen(RecordsScreen(app))),
            Entry(row("Settings"), lambda: app.push_screen(SettingsScreen(app))),
            Entry(row("Quit"), app.leave),
        ]
        if latest := app.profile.saves.latest_unfinished():
            entries.insert(0, Entry(_noted("Continue", _whereabouts(latest)), partial(resume, self, latest.path)))
        if lobby := app.profile.lobby:
            with self.telling_faults():
                self._add_other_players(entries, lobby)
        return entries

    def _add_other_players(self, entries: list[Entry], lobby: Lobby) -> None:
        pairings = lobby.pairings(own_only=True)
        due = [pairing for pairing in pairings if pairing.standing is Standing.YOUR_MOVE]
        challenges = sum(pairing.standing is Standing.CHALLENGED for pairing in pairings)
        news = [f"your move in {len(due)}" if due[1:] else "", counted(challenges, "challenge") if challenges else ""]
        over = sum(pairing.standing is Standing.FINISHED for pairing in pairings)
        news.append(f"{counted(over, 'game')} over" if over else "")
        note = _noted("Other players", ", ".join(filter(None, news)) or "challenge or watch them")
        entries.insert(-_AFTER_GAMES, Entry(note, lambda: self.app.push_screen(LobbyScreen(self.app, lobby))))
        if due:
            where = _noted("Your move", f"{due[0].sides}, {due[0].title}")
            entries.insert(0, Entry(where, partial(sit, self, lobby, due[0])))

    def press(self, key: str) -> None:
        self.fault = ""
        action = self.typesetter.keys.action(key)
        if action is Action.RULES:
            self._look_up()
        elif entry := self._menu.taken_by(key, action):
            entry.run()

    def hints(self) -> Sequence[Hint]:
        name = self.typesetter.keys.name
        return [("Up/Down", "choose"), ("Enter", "go"), (name(Action.RULES), "rules"), (name(Action.SUSPEND), "quit")]

    def page(self, width: int, height: int) -> list[Line]:
        typesetter, art = self.typesetter, _NAME.strip("\n").splitlines()
        rows = [row(line.ljust(max(map(len, art))).center(_WIDTH), Ink.KEY) for line in art]
        rows += [
            row("The desert war, 1940-43".center(_WIDTH), Ink.HEADING),
            row(),
            *map(_vignette_row, _VIGNETTE),
            row(),
        ]
        lines = [typesetter.line(each, _WIDTH) for each in rows] + self._menu.lines(
            typesetter, _WIDTH, height - len(rows)
        )
        return [typesetter.blank(width)] * ((height - len(lines)) // 2) + [
            typesetter.blank((width - _WIDTH) // 2) + line for line in lines
        ]

    def _begin(self, take_seat: Callable[[], Seat]) -> None:
        try:
            self.app.open_game(seat := take_seat(), briefed=not seat.is_daily)
        except GameError as error:
            self.fault = str(error)

    def _tutorial(self) -> Seat:
        loaded = load_scenario(_TUTORIAL)
        return self.app.profile.new_game(loaded, agree(loaded))

    def _choose_rules(self) -> None:
        books = [(rulesets.title_of(each), partial(self._look_up, each)) for each in rulesets.available()]
        self.app.ask("Rules and odds", "Which rule book?", books)

    def _look_up(self, ruleset: str = rulesets.DEFAULT) -> None:
        self.app.push_screen(LookupScreen(self.app, ruleset))


def _whereabouts(listing: Listing) -> str:
    if not (summary := listing.summary):
        return f"{listing.name}, damaged"
    return summary.progress if summary.whereabouts else f"{summary.title}, {summary.progress}"


def _noted(label: str, note: str) -> Row:
    return Row((Span(label),), (Span(clipped(note, _WIDTH - len(label) - 4).rstrip(), Ink.DIM),))


def _vignette_row(text: str) -> Row:
    def ink(x: int) -> Ink:
        letter = text[x - 1] if text[x].isdigit() else text[x]
        if letter.isalpha():
            return Ink.AXIS if letter.isupper() else Ink.ALLIES
        return _GROUND.get(letter, Ink.DESERT)

    return Row(tuple(Span(char, ink(x)) for x, char in enumerate(text)))
