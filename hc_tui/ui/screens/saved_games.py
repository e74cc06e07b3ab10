"""The list of saved games."""

import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from hc_tui.engine.display import Ink, Row, Span, row
from hc_tui.engine.errors import GameError
from hc_tui.engine.measures import counted
from hc_tui.match.savefile import Summary
from hc_tui.match.saves import Listing
from hc_tui.ui.keys import Action
from hc_tui.ui.look import Hint, Line
from hc_tui.ui.menu import Entry, Menu
from hc_tui.ui.screens.base import PageScreen

if TYPE_CHECKING:
    from hc_tui.ui.app import DesertApp

LOOKS_BACK = {Action.STEP_BACK: "replay", Action.REPORT: "report"}
_AGES = (("day", 86400), ("hour", 3600), ("minute", 60))


class SavedGamesScreen(PageScreen):
    heading = "Saved games"

    def __init__(self, desert: "DesertApp") -> None:
        super().__init__(desert)
        self._listings = desert.profile.saves.listings()
        self._menu = Menu([Entry(_row(listing), partial(resume, self, listing.path)) for listing in self._listings])

    def press(self, key: str) -> None:
        self.fault = ""
        action = self.look.keys.action(key)
        if action is Action.BACK:
            self.desert.pop_screen()
        elif action in LOOKS_BACK and self._listings:
            look_back(self, self._listings[self._menu.index].path, action)
        elif entry := self._menu.taken_by(key, action):
            entry.run()

    def hints(self) -> Sequence[Hint]:
        name = self.look.keys.name
        uses = [("Up/Down", "choose"), (name(Action.CONFIRM), "resume")]
        uses += [(name(action), label) for action, label in LOOKS_BACK.items()]
        return [*(uses if self._listings else []), (name(Action.BACK), "back")]

    def page(self, width: int, height: int) -> list[Line]:
        look = self.look
        if not self._listings:
            return look.lines([row(), row("There are no saved games yet. A game is saved after every order.")], width)
        chosen = self._listings[self._menu.index]
        about = f"{chosen.summary.title}: {progress(chosen.summary)}." if chosen.summary else chosen.fault
        foot = [look.rule(width), *look.lines([row(about)], width)]
        head = look.lines([row(), row(f" {'Name':<26}{'Side':<8}Progress", Ink.DIM, "Played ")], width)
        room = height - len(head) - len(foot)
        return head + look.padded(self._menu.lines(look, width, room), width, room) + foot


def resume(screen: PageScreen, path: Path) -> None:
    try:
        screen.desert.open_game(screen.desert.profile.resume(path))
    except GameError as error:
        screen.fault = str(error)


def look_back(screen: PageScreen, path: Path, action: Action) -> None:
    """Open a save's replay or report. The game may be open elsewhere."""
    # Imported late, so that the title screen does not wait for them.
    from hc_tui.match.history import History
    from hc_tui.ui.screens.replay import ReplayScreen
    from hc_tui.ui.screens.report import ReportScreen

    opener = ReportScreen if action is Action.REPORT else ReplayScreen
    try:
        screen.desert.push_screen(opener(screen.desert, History.read(path)))
    except GameError as error:
        screen.fault = str(error)


def progress(summary: Summary) -> str:
    return summary.result or ", ".join(filter(None, (summary.whereabouts, f"turn {summary.turn}")))


def _row(listing: Listing) -> Row:
    summary = listing.summary
    state = Span(f"{summary.seating:<8}{progress(summary)}") if summary else Span(f"{'':<8}damaged", Ink.BAD)
    return Row((Span(f"{listing.name[:25]:<26}", Ink.HEADING), state), (Span(_age(listing.modified), Ink.DIM),))


def _age(moment: float) -> str:
    seconds = int(time.time() - moment)
    return next((f"{counted(seconds // size, unit)} ago" for unit, size in _AGES if seconds >= size), "just now")
