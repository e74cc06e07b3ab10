"""What a screen may ask of the app."""

from collections.abc import Callable, Sequence
from typing import Protocol

from textual.geometry import Size
from textual.screen import Screen

from hc_tui.match.seat import Seat
from hc_tui.match.worker import Worker
from hc_tui.player.profile import Profile
from hc_tui.player.settings import Settings
from hc_tui.ui.typesetter import Typesetter

Answer = tuple[str, Callable[[], object]]


class AppServices(Protocol):
    profile: Profile
    settings: Settings
    typesetter: Typesetter
    seat: Seat | None

    @property
    def size(self) -> Size: ...

    @property
    def worker(self) -> Worker | None: ...

    @property
    def pace(self) -> float: ...

    @property
    def screen(self) -> Screen[object]: ...

    def push_screen(self, screen: Screen[None]) -> object: ...

    def pop_screen(self) -> object: ...

    def ask(self, title: str, text: str, answers: Sequence[Answer]) -> object: ...

    def confirm(self, title: str, text: str, no: Answer | str, yes: Answer) -> object: ...

    def adopt(self, settings: Settings) -> None: ...

    def open_game(self, seat: Seat, briefed: bool = False) -> None: ...

    def open_title(self) -> None: ...

    def leave(self) -> None: ...

    def once_saved(self, go: Callable[[], None]) -> None: ...

    def save_again(self) -> None: ...

    def mind_the_save(self) -> None: ...
