"""The app: it holds the screens, and the game that is open."""

import asyncio
import os
import signal
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from rich.console import RenderableType
from textual import events
from textual._compositor import ChopsUpdate
from textual.app import App
from textual.await_complete import AwaitComplete
from textual.screen import Screen
from textual.worker import WorkerFailed

from hc_tui import rulesets
from hc_tui.display.rows import Ink, Sheet, row
from hc_tui.engine.text import inert
from hc_tui.match.seat import Seat
from hc_tui.match.worker import Worker
from hc_tui.player.profile import Profile
from hc_tui.player.settings import Settings, load_settings
from hc_tui.ui.game.screen import GameScreen
from hc_tui.ui.input.events import JobControl, KeyStroke, MouseControl, MouseUsed, StopRequested
from hc_tui.ui.key_router import KeyRouter
from hc_tui.ui.keys import Action, KeyMap
from hc_tui.ui.palette import theme_for
from hc_tui.ui.screen import KeyScreen
from hc_tui.ui.services import Answer
from hc_tui.ui.thrift import TrimmedUpdate
from hc_tui.ui.typesetter import Typesetter

_WARM_UP_DELAY = 0.25
"""Seconds. The first frame should have the processor to itself."""
_PAR_SECONDS = 0.1


class DesertApp(App[str]):
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    TITLE = "hc-tui"

    def __init__(
        self,
        profile: Profile,
        seat: Seat | None = None,
        *,
        ascii_only: bool = False,
        theme: str = "",
        pace: float | None = None,
        opening: "Callable[[DesertApp], None] | None" = None,
        worker: Worker | None = None,
    ) -> None:
        """`ascii_only`, `theme` and `pace` override the settings. `opening` shows a first screen of another kind."""
        # With ansi_color, the palette's colour numbers reach the terminal as they are.
        super().__init__(ansi_color=True)
        # Neither is used, and Textual would style and mount a widget for each on every screen.
        self._disable_tooltips = self._disable_notifications = True
        self.profile = profile
        self.seat = seat
        self.crash: BaseException | None = None
        self._ascii_only, self._forced_theme, self._forced_pace = ascii_only, theme, pace
        self._opening, self._worker = opening, worker
        self._told_of_fault = False
        self._saving_question: KeyScreen | None = None
        self._par_question: KeyScreen | None = None
        self.settings, faults = load_settings(profile.settings_path)
        keys, key_faults = _key_map(self.settings)
        self._settings_faults = faults + key_faults
        self.typesetter = self._typesetter_with(keys)
        self.router = KeyRouter(self)

    @property
    def pace(self) -> float:
        """How long the playback of a turn takes, against the usual; 0 for none."""
        return self.settings.pace if self._forced_pace is None else self._forced_pace

    @property
    def worker(self) -> Worker | None:
        return self._worker or self.profile.worker

    @property
    def is_leaving(self) -> bool:
        return self._exit

    def on_mount(self) -> None:
        if os.name == "posix" and threading.current_thread() is threading.main_thread() and not self.is_headless:
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self._leave_now)
        self._mind_the_mouse()
        if self._opening:
            self._opening(self)
        elif self.seat:
            self.open_game(self.seat)
        else:
            self.open_title()
        if self._settings_faults:
            self._name_faults()

    def adopt(self, settings: Settings) -> None:
        """Put settings in force, on the screens behind the top one too."""
        self.settings = settings
        self.typesetter = self._typesetter_with(_key_map(settings)[0])
        self._mind_the_mouse()
        if self.seat:
            self.seat.asks_reactions = settings.ask_reactions
        for screen in self.screen_stack:
            if isinstance(screen, KeyScreen):
                screen.redraw()

    def pop_screen(self) -> AwaitComplete:
        # Under the first screen there is only Textual's own blank one.
        if len(self.screen_stack) > 2:
            return super().pop_screen()
        self.leave()
        return AwaitComplete()

    async def on_event(self, event: events.Event) -> None:
        # Textual would queue a key for whichever screen is on top now. Taking keys here, one at a time, means that
        # a key typed ahead always reaches the screen that the key before it opened.
        if isinstance(event, events.Key | KeyStroke | MouseUsed | events.Paste):
            self.router.take(event)
        elif isinstance(event, StopRequested):
            self.go_to_shell()
        else:
            await super().on_event(event)

    def open_game(self, seat: Seat, briefed: bool = False) -> None:
        if self.seat is not seat:
            self._close_game()
        self.seat, self._told_of_fault = seat, False
        seat.asks_reactions = self.settings.ask_reactions
        self._start_again(screen := GameScreen(self, seat))
        if self._worker:
            seat.worker = self._worker
            screen.set_timer(_WARM_UP_DELAY, seat.warm_up)
        if briefed:
            screen.show_briefing()
        self._tell_of_files(seat)

    def open_title(self) -> None:
        # Imported late, so that going straight into a game does not wait for the menus.
        from hc_tui.ui.screens.title import TitleScreen

        seat = self._close_game()
        self._start_again(TitleScreen(self))
        self._tell_of_files(seat)

    def open_damaged(self, path: Path) -> None:
        from hc_tui.ui.screens.saved_games import SavedGamesScreen, resume

        self.open_title()
        self.push_screen(screen := SavedGamesScreen(self, path))
        resume(screen, path)

    def leave(self) -> None:
        """After a daily battle it waits for par, which belongs in the line that is printed."""
        seat = self.seat
        if not (seat and seat.awaits_par) or self.screen is self._par_question:
            self._leave_now()
            return
        text = "Your staff is still fighting the same battle, to set par. The game closes as soon as it has done."
        self._par_question = self.ask("One moment", text, [("Leave now, without par", self._leave_now)])
        self._par_question.set_interval(_PAR_SECONDS, lambda: None if seat.awaits_par else self._leave_now())

    def _leave_now(self) -> None:
        if self.is_leaving:
            return
        self.exit(self._farewell(seat) if (seat := self._close_game()) else "")

    def ask(self, title: str, text: str, answers: Sequence[Answer]) -> KeyScreen:
        from hc_tui.ui.screens.question import QuestionScreen

        self.push_screen(screen := QuestionScreen(self, title, text, answers))
        return screen

    def confirm(self, title: str, text: str, no: Answer | str, yes: Answer) -> KeyScreen:
        """Ask before something that cannot be taken back."""
        from hc_tui.ui.screens.question import ConfirmationScreen

        self.push_screen(
            screen := ConfirmationScreen(self, title, text, [(no, lambda: None) if isinstance(no, str) else no, yes])
        )
        return screen

    def once_saved(self, go: Callable[[], None]) -> None:
        """Leave the game in some way, asking first if that would lose orders."""
        if self.seat:
            self.seat.save_again()
        if self.seat and self.seat.save_fault:
            self._ask_about_saving("Leave, and lose those orders", go, partial(self.once_saved, go))
        else:
            go()

    def mind_the_save(self) -> None:
        """Tell the player as soon as saving starts to fail, or the game's files have had to be moved."""
        self._tell_of_files(self.seat)
        fault = self.seat.save_fault if self.seat else ""
        is_news, self._told_of_fault = fault and not self._told_of_fault, bool(fault)
        if is_news:
            self._ask_about_saving("Go on; each order tries again", lambda: None, self.save_again)

    def save_again(self) -> None:
        if self.seat:
            self.seat.save_again()
        self._told_of_fault = False
        self.mind_the_save()

    def suspend_game(self, insisting: bool = False) -> None:
        # With the question up already, Ctrl-C must still be a way out.
        if self.screen is not self._saving_question:
            self.once_saved(self.leave)
        elif insisting:
            self._leave_now()

    def repaint(self) -> None:
        """Send every character again, over whatever else has written to the terminal."""
        self.screen.refresh(layout=True)

    def go_to_shell(self) -> None:
        went = not self.profile.lobby and isinstance(self._driver, JobControl) and self._driver.go_to_shell()
        if not went and isinstance(screen := self.screen, KeyScreen):
            key = "Ctrl-C" if screen.typing else self.typesetter.keys.name(Action.SUSPEND)
            screen.notice = f"There is no shell to go to. Press {key} to leave: your game is saved."
            screen.redraw()
        self.repaint()

    def _mind_the_mouse(self) -> None:
        if isinstance(self._driver, MouseControl):
            self._driver.take_mouse(self.settings.mouse)

    def _tell_of_files(self, seat: Seat | None) -> None:
        if notice := seat and seat.take_notice():
            self.ask("Your saved game", inert(notice), [("Go on", lambda: None)])

    def _ask_about_saving(self, label: str, otherwise: Callable[[], None], again: Callable[[], None]) -> None:
        assert self.seat
        # The time shows that a second try was made.
        text = f"{time.strftime('%H:%M:%S')} {self.seat.save_fault} The last save lacks the orders given since."
        self._saving_question = self.confirm("Not saved", text, ("Try again", again), (label, otherwise))

    def _start_again(self, screen: KeyScreen) -> None:
        while len(self.screen_stack) > 1:
            super().pop_screen()
        self.push_screen(screen)

    def _typesetter_with(self, keys: KeyMap) -> Typesetter:
        settings, no_colour = self.settings, bool(os.environ.get("NO_COLOR"))
        theme = self._forced_theme or theme_for(self.console.color_system, no_colour, settings.theme)
        return Typesetter(theme, self._ascii_only or settings.ascii_borders, settings.metric, keys)

    def _name_faults(self) -> None:
        from hc_tui.ui.screens.reader import ReaderScreen

        rows = (
            row(f"In {self.profile.settings_path}:"),
            *(row(f"- {fault}", Ink.WARNING) for fault in self._settings_faults),
            row("Defaults are used in place of what is wrong."),
        )
        ruleset = self.seat.ruleset.id if self.seat else rulesets.DEFAULT
        self.push_screen(ReaderScreen(self, [Sheet("Your settings", rows)], ruleset))

    def _close_game(self) -> Seat | None:
        seat, self.seat = self.seat, None
        if seat:
            self.workers.cancel_all()
            seat.close()
        return seat

    def _farewell(self, seat: Seat) -> str:
        if seat.save_fault:
            return f"{seat.save_fault} The orders given since the last save are lost."
        return f"{seat.take_notice()} {seat.line_to_share if seat.over else self.profile.way_back(seat)}".strip()

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        if isinstance(renderable, ChopsUpdate):
            renderable = TrimmedUpdate(renderable.chops, renderable.spans, renderable.chop_ends)
        super()._display(screen, renderable)
        # Textual paints a frame as it starts, and throws it away.
        if renderable and not self._batch_count:
            for each in self.screen_stack:
                if isinstance(each, KeyScreen) and each.is_mounted and not each.has_been_shown:
                    each.has_been_shown = each.call_later(each.after_first_frame)

    def _handle_exception(self, error: Exception) -> None:
        # Textual would print the source and its variables. The command line logs the fault, and shows one line.
        self.crash = self.crash or (error.error if isinstance(error, WorkerFailed) else error)
        super()._handle_exception(error)
        self._exit_renderables.clear()


def _key_map(settings: Settings) -> tuple[KeyMap, list[str]]:
    if not settings.keys:
        return KeyMap(), []
    # Imported late, since looking for clashes loads every rule set.
    from hc_tui.ui.bindings import Bindings

    bindings = Bindings(settings.keys)
    return bindings.key_map, bindings.faults
