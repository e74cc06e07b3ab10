"""The debrief of a battle: its graph, the costliest decisions on the map, and what each division did."""

from functools import partial

from hc_tui.display.map import MapModel
from hc_tui.display.rows import Ink, Row, Span, row
from hc_tui.engine.debrief import Mistake
from hc_tui.engine.errors import GameError
from hc_tui.maps.zooms import zooms_of
from hc_tui.review import debrief_sheets as sheets
from hc_tui.review.debrief import Debrief, battles_of
from hc_tui.review.history import History
from hc_tui.sides import Side
from hc_tui.ui.canvas import Canvas
from hc_tui.ui.keys import JUMPS, Action
from hc_tui.ui.map.pane import MapPane
from hc_tui.ui.screen import KeyScreen, side_by_side
from hc_tui.ui.screens.debrief_job import Job
from hc_tui.ui.screens.replay import PLAY_ON, ReplayScreen
from hc_tui.ui.services import AppServices
from hc_tui.ui.spots import Spot, marked
from hc_tui.ui.typesetter import Hint, Line

_OTHER_SIDE = "s"
_POLL_SECONDS = 0.1
_PAGES = {Action.NEXT: 1, Action.NEXT_FORMATION: 1, Action.PREVIOUS: -1}
_ROWS = {Action.SOUTH: 1, Action.NORTH: -1}
_TURNS = {Action.EAST: 1, Action.WEST: -1}
_BATTLES = {Action.SOUTH_EAST: 1, Action.NORTH_EAST: -1}
_PAN = (8, 4)
_WIDEST_TEXT, _BAR = 100, 24
_UNDER_GRAPH = 13
"""The lines of the first page that are not the graph's bars."""
_TALLEST_GRAPH, _NARROWEST_MAP = 15, 38


class DebriefScreen(KeyScreen):
    def __init__(self, app: AppServices, history: History) -> None:
        """Raises a GameError if this game can have none."""
        super().__init__(app)
        self._history, self._battles = history, list(battles_of(history))
        self._jobs: dict[tuple[int, Side | None], Job] = {}
        self._job: Job | None = None
        self._seen: object = None
        self._number, self._side = self._battles[-1], history.side
        self._page = self._turn = self._top = self._last_top = 0
        self._is_on_divisions = False
        self._panes = MapPane(), MapPane()
        self._models: tuple[MapModel, ...] = ()
        self._open(self._number, self._side)
        self.canvases = [Canvas(self._paint, "page")]

    def on_mount(self) -> None:
        self.set_interval(_POLL_SECONDS, self._poll)

    def on_unmount(self) -> None:
        self._stop()

    @property
    def debrief(self) -> Debrief | None:
        """Once its battle has been read."""
        return self._job.debrief if self._job else None

    def press(self, key: str) -> None:
        action, debrief = self.typesetter.keys.action(key), self.debrief
        if action in (Action.BACK, Action.QUIT, Action.DEBRIEF):
            self._stop()
            self.app.pop_screen()
        elif action and action in _BATTLES:
            at = max(0, min(self._battles.index(self._number) + _BATTLES[action], len(self._battles) - 1))
            self._open(self._battles[at], self._side)
        elif not debrief:
            return
        elif action is Action.CONFIRM:
            take_over = partial(self._ask_to_play_on, debrief)
            self.app.push_screen(ReplayScreen(self.app, self._history, self._position, (debrief.span[:-1], take_over)))
        elif action is None and key == PLAY_ON:
            self._ask_to_play_on(debrief, self._position)
        elif action is None and key == _OTHER_SIDE and not self._history.setup.computers:
            self._open(self._number, debrief.side.enemy)
        elif action:
            self._look_around(action, debrief)

    def scroll_text(self, step: int) -> None:
        self.press("down" if step > 0 else "up")

    def _look_around(self, action: Action, debrief: Debrief) -> None:
        if action in _PAGES:
            self._turn_to((self._page + _PAGES[action]) % self._pages)
        elif action in _ROWS and self._is_on_divisions and 0 <= self._top + _ROWS[action] <= self._last_top:
            self._top += _ROWS[action]
        elif action in _ROWS:
            self._turn_to(max(0, min(self._page + _ROWS[action], self._pages - 1)))
        elif action in _TURNS and not self._page:
            self._turn = max(0, min(self._turn + _TURNS[action], len(debrief.turn_starts) - 1))
        elif step := JUMPS.get(action, (_TURNS[action], 0) if action in _TURNS else None):
            for pane in self._panes:
                pane.origin, pane.follows = pane.origin.shifted(step[0] * _PAN[0], step[1] * _PAN[1]), False

    def _open(self, number: int, side: Side | None) -> None:
        self._stop()
        self._number, self._side, self._turn = number, side, 0
        self._job = self._jobs.setdefault((number, side), Job(self._history, number, side))
        self._job.start(self.app.worker)
        self._turn_to(0)

    def _stop(self) -> None:
        if self._job:
            self._job.stop()

    def _poll(self) -> None:
        assert self._job
        if self._job.crash:
            raise self._job.crash
        if self._seen != (now := (self._job, self._job.fault, self.debrief and self.debrief.done)):
            self._seen = now
            # The divisions stay the last page, as the decisions come in before them.
            self._page = self._pages - 1 if self._is_on_divisions else self._page
            self.redraw()

    def _turn_to(self, page: int, _column: int = 0) -> str:
        self._page, self._top, self._last_top = page, 0, 0
        self._is_on_divisions = page > 0 and page == self._pages - 1
        self._panes = MapPane(), MapPane()
        self._models = ()
        return ""

    @property
    def _mistakes(self) -> list[Mistake]:
        return self.debrief.mistakes if self.debrief and self.debrief.is_done else []

    @property
    def _pages(self) -> int:
        return len(self._mistakes) + 2

    @property
    def _mistake(self) -> Mistake | None:
        return self._mistakes[self._page - 1] if self._page and not self._is_on_divisions else None

    @property
    def _position(self) -> int:
        assert self.debrief
        return self._mistake.position if self._mistake else self.debrief.turn_starts[self._turn]

    def _ask_to_play_on(self, debrief: Debrief, position: int) -> None:
        def begin() -> None:
            self._stop()
            try:
                self.app.open_game(self.app.profile.play_on(self._history, position, debrief.side))
            except GameError as error:
                self.app.ask("No new game", str(error), [("Go back", lambda: None)])
                self._open(self._number, self._side)

        text = (
            f"Take command here, in turn {self._history.when(position).turn}? It will be a new game, with fresh dice "
            "and no rank. This one stays as it is."
        )
        self.app.ask(
            "Play on", text, [("Play on from here", partial(self.app.once_saved, begin)), ("Stay", lambda: None)]
        )

    def _paint(self, width: int, height: int) -> list[Line]:
        assert self._job
        typesetter, debrief, room = self.typesetter, self.debrief, height - 3
        wide = min(width - 2, _WIDEST_TEXT)
        if self._job.fault or not debrief:
            told = row(self._job.fault, Ink.BAD) if self._job.fault else row("Reading the war diary...", Ink.DIM)
            body = typesetter.lines([row(), told], wide)
        elif mistake := self._mistake:
            body = self._decision(debrief, mistake, wide := width, room)
        else:
            body = (
                self._divisions(debrief, wide, room) if self._is_on_divisions else self._overview(debrief, wide, room)
            )
        title = sheets.heading(debrief) if debrief else "Debrief"
        margin = typesetter.blank((width - wide) // 2)
        return [
            typesetter.on_bar(typesetter.line(row(f" {title}", Ink.HEADING), width)),
            self._tabs(width),
            *typesetter.padded([margin + line for line in body], width, room),
            typesetter.key_bar(tuple(self._hints()), width, ((typesetter.keys.name(Action.BACK), "close"),)),
        ]

    def _tabs(self, width: int) -> Line:
        typesetter, tabs = self.typesetter, []
        names = ("The battle", *(f"Decision {number + 1}" for number in range(len(self._mistakes))), "Divisions")
        for page, name in enumerate(names):
            tab = [typesetter.text(f" {name} ", Ink.HEADING)]
            spot = Spot(click=partial(self._turn_to, page))
            tabs += marked(typesetter.selected(tab) if page == self._page else tab, spot)
        return typesetter.fit(tabs, width)

    def _overview(self, debrief: Debrief, width: int, height: int) -> list[Line]:
        spare = height - _UNDER_GRAPH
        gap = [row()] if spare > _TALLEST_GRAPH else []
        tall = min(spare - 1 + spare % 2, _TALLEST_GRAPH)
        rows = [*gap, sheets.graph_title(debrief), *sheets.graph(debrief, width, tall, self._turn)]
        if not debrief.is_done:
            filled = _BAR * debrief.done // len(debrief.questions)
            bar = f"[{'#' * filled:.<{_BAR}}] {debrief.done} of {len(debrief.questions)}"
            rows += [row(), Row((Span("The marshal is going over the battle  "), Span(bar, Ink.KEY)))]
            return self.typesetter.lines(rows, width)
        rows += [*gap, *sheets.split_rows(debrief), row(sheets.upshot(debrief), Ink.KEY), *gap]
        lines = self.typesetter.lines(rows, width)
        lines += self.typesetter.lines([row("The costliest decisions", Ink.HEADING)], width)
        for page, mistake in enumerate(self._mistakes, 1):
            title = sheets.mistake_title(debrief, mistake)
            line = self.typesetter.line(Row((Span(f"  {page}. ", Ink.KEY), *title.left), title.right), width)
            lines.append(marked(line, Spot(click=partial(self._turn_to, page))))
        return lines + self.typesetter.lines([] if self._mistakes else [sheets.no_mistakes(debrief)], width)

    def _decision(self, debrief: Debrief, mistake: Mistake, width: int, height: int) -> list[Line]:
        typesetter, half = self.typesetter, (width - 3) // 2
        words = typesetter.lines([sheets.mistake_title(debrief, mistake), row(mistake.why)], width - 2)
        words = [typesetter.blank(1) + line for line in words]
        courses = mistake.played, mistake.better
        if not self._models:
            self._models = tuple(sheets.course_map(debrief, mistake, course) for course in courses)
        room = height - len(words) - 1 - bool(mistake.played.tally)
        zooms = zooms_of(self._models[0].ground, room)
        renderer = next((each for each in zooms[::-1] if each.width <= half and each.height <= room), zooms[0])
        half, tall = min(half, max(renderer.width, _NARROWEST_MAP)), min(room, renderer.height)
        columns = []
        for pane, model, course, caption in zip(
            self._panes, self._models, courses, sheets.captions(debrief), strict=True
        ):
            if not pane.renderer or (pane.renderer.width, pane.renderer.height) != (renderer.width, renderer.height):
                middle = renderer.start_of(sheets.scene_of(debrief, mistake))
                pane.renderer, pane.origin = renderer, middle.shifted(-half // 2, -tall // 2)
            top = typesetter.on_bar(typesetter.line(row(f" {caption}", Ink.HEADING), half))
            foot = [typesetter.line(row(f" {course.tally}"), half)] if course.tally else []
            columns.append([top, *pane.paint(typesetter, model, None, False, half, tall), *foot])
        maps = side_by_side(typesetter, columns[0], columns[1], (half, half), len(columns[0]))
        margin = typesetter.blank((width - 3) // 2 - half)
        key = typesetter.lines([row(), row(f" {sheets.KEY_TO_MAPS}", Ink.DIM)], width - 2 * len(margin[0].text))
        key = key if len(words) + len(maps) + len(key) <= height else []
        return words + [margin + line for line in (*maps, *key)]

    def _divisions(self, debrief: Debrief, width: int, height: int) -> list[Line]:
        rows = [row(), row(sheets.volume_of_fire(debrief), Ink.KEY), row(), *sheets.division_rows(debrief)]
        lines = self.typesetter.lines([*rows, row(), row(sheets.IDLE, Ink.DIM)], width)
        self._last_top = max(0, len(lines) - height)
        return lines[min(self._top, self._last_top) :]

    def _hints(self) -> list[Hint]:
        name = self.typesetter.keys.name
        battles = [(f"{name(Action.NORTH_EAST)}/{name(Action.SOUTH_EAST)}", "battle")] if self._battles[1:] else []
        if not self.debrief:
            return battles
        sides = [] if self._history.setup.computers else [(_OTHER_SIDE, "other side")]
        looking = "".join(map(name, (Action.JUMP_WEST, Action.JUMP_SOUTH, Action.JUMP_NORTH, Action.JUMP_EAST)))
        here = [(name(Action.CONFIRM), "replay"), (PLAY_ON, "play on")]
        if self._is_on_divisions:
            return [(name(Action.NEXT), "page"), *([("Up/Down", "more")] if self._last_top else []), *battles, *sides]
        moving = (looking, "look") if self._page else ("Arrows", "turn")
        return [(name(Action.NEXT), "page"), *here, *battles, moving, *sides]
