"""The title screen."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.segment import Segment

from hc_tui import rulesets
from hc_tui.catalog.loading import load_scenario
from hc_tui.catalog.setup import agree
from hc_tui.catalog.tutorials import SEQUELS, name_of
from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.engine.decisions import Decision
from hc_tui.engine.errors import GameError
from hc_tui.engine.measures import counted
from hc_tui.match.seat import Seat
from hc_tui.player.lobby import Lobby, Standing
from hc_tui.sides import Side
from hc_tui.storage.folder import Listing
from hc_tui.ui.keys import Action
from hc_tui.ui.menu import Entry, Menu
from hc_tui.ui.screen import PageScreen
from hc_tui.ui.screens.backdrop import backdrop
from hc_tui.ui.screens.lobby import NEWS_SECONDS, LobbyScreen, sit
from hc_tui.ui.screens.lookup import LookupScreen
from hc_tui.ui.screens.new_game import ScenarioScreen, SetupScreen
from hc_tui.ui.screens.records import RecordsScreen
from hc_tui.ui.screens.saved_games import SavedGamesScreen, age, resume
from hc_tui.ui.screens.settings import SettingsScreen
from hc_tui.ui.services import AppServices
from hc_tui.ui.typesetter import Hint, Line, clipped

_AFTER_GAMES = 5
"""The entries that come after the ways to begin a game."""
_WIDTH = 58
_FRAME = 4
_CAREER = "Career"
_FIRST_TIME = "New here? Start with the tutorial."


class TitleScreen(PageScreen):
    def __init__(self, app: AppServices) -> None:
        super().__init__(app)
        self.heading = f"hc-tui: {app.profile.player}".removesuffix(": ")
        self._remark = ""
        self._menu = Menu(self._entries())
        if self._remark == _FIRST_TIME and self._menu.entries[0].row.left[0].text == _CAREER:
            self._menu.index = next(n for n, entry in enumerate(self._menu.entries) if "Tutorial" in entry.row.text)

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
            Entry(_noted(_CAREER, "one corps, through the war"), partial(self._offer, rulesets.CAREER)),
            Entry(_noted("New game", "a battle or a campaign"), lambda: app.push_screen(ScenarioScreen(app))),
            Entry(_noted("Tutorial", "learn in ten minutes"), self._offer_tutorials),
            Entry(
                _noted("Daily battle", f"the same for everyone{tried}"), partial(self._begin, app.profile.daily_game)
            ),
            Entry(row("Saved games"), lambda: app.push_screen(SavedGamesScreen(app))),
            Entry(row("Rules and odds"), self._choose_rules),
            Entry(row("Records"), lambda: app.push_screen(RecordsScreen(app))),
            Entry(row("Settings"), lambda: app.push_screen(SettingsScreen(app))),
            Entry(row("Quit"), app.leave),
        ]
        latest = app.profile.saves.latest_unfinished()
        finished = [] if latest else app.profile.saves.listings()
        is_first_run = not (latest or finished) and app.profile.is_new()
        self._remark = _FIRST_TIME if is_first_run else ""
        if finished and finished[0].summary and (sequel := SEQUELS.get(finished[0].summary.scenario)):
            self._remark = f"After the tutorial, go on to {name_of(sequel)}."
            if sequel != rulesets.CAREER:
                entries.insert(0, Entry(_noted(name_of(sequel), "the next step"), partial(self._offer, sequel)))
        if latest:
            self._remark = _standing(latest)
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

    def page_width(self, width: int) -> int:
        return width

    def page(self, width: int, height: int) -> list[Line]:
        typesetter, inner = self.typesetter, _WIDTH - _FRAME
        lines = self._menu.lines(typesetter, inner, len(self._menu.entries))
        foot = [typesetter.text(f"{clipped(self._remark, _WIDTH - 6).rstrip()} ", Ink.KEY)] if self._remark else None
        box = typesetter.framed(lines, _WIDTH, foot=foot)
        margin = max(0, min(2, (height - len(box)) // 12))
        picture = list(backdrop(typesetter, width, height, len(box) + margin))
        left = (width - _WIDTH) // 2
        for y, line in enumerate(box, height - len(box) - margin):
            west, _, east = Segment.divide(picture[y], [left, left + _WIDTH, width])
            picture[y] = [*west, *line, *east]
        return picture

    def _begin(self, take_seat: Callable[[], Seat]) -> None:
        try:
            seat = take_seat()
            is_under_way = seat.is_daily and isinstance(seat.decision, Decision) and seat.decision.turn > 1
            self.app.open_game(seat, briefed=not is_under_way)
        except GameError as error:
            self.fault = str(error)

    def _offer(self, scenario: str) -> None:
        with self.telling_faults():
            self.app.push_screen(SetupScreen(self.app, load_scenario(scenario)))

    def _offer_tutorials(self) -> None:
        """A player on a first run is not asked to choose among games that they have never heard of."""
        games = [
            (rulesets.title_of(each.partition("/")[0]), partial(self._begin, partial(self._tutorial, each)))
            for each in SEQUELS
        ]
        if self._remark == _FIRST_TIME:
            games[0][1]()
        else:
            self.app.ask("Tutorial", "Which game do you want to learn?", games)

    def _tutorial(self, scenario: str) -> Seat:
        loaded = load_scenario(scenario)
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


def _standing(listing: Listing) -> str:
    if not (summary := listing.summary):
        return ""
    side = next((f"You play the {each.noun}" for each in Side if each == summary.seating), "Hot seat")
    return f"{side} in '{listing.name}', played {age(listing.modified)}."


def _noted(label: str, note: str) -> Row:
    return Row((Span(label),), (Span(clipped(note, _WIDTH - _FRAME - len(label) - 4).rstrip(), Ink.DIM),))
