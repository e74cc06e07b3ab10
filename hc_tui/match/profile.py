"""One player's things on this machine."""

import os
from pathlib import Path

import platformdirs

from hc_tui.catalog.loading import Box
from hc_tui.catalog.shelf import CHECKOUT
from hc_tui.match.match import Match
from hc_tui.match.saves import SaveFolder
from hc_tui.match.seat import Seat
from hc_tui.match.slot import Slot
from hc_tui.match.terms import Terms

APP_NAME = "hc-tui"


class Profile:
    def __init__(self, saves: Path) -> None:
        self.saves = SaveFolder(saves)

    @classmethod
    def local(cls) -> "Profile":
        if chosen := os.environ.get("HC_TUI_SAVES"):
            return cls(Path(chosen).expanduser().absolute())
        return cls((CHECKOUT or platformdirs.user_data_path(APP_NAME)) / "saves")

    def new_game(self, box: Box, terms: Terms, name: str | None = None) -> Seat:
        """Begin a game, at the player's first decision. It never takes the place of a save."""
        slot = self.saves.claim_like(box.scenario.id.rpartition("/")[2]) if name is None else self.saves.claim(name)
        seat = Seat(Match.begin(box, terms, slot))
        while seat.waiting:
            seat.collect(seat.wait())
        return seat

    def resume(self, path: Path) -> Seat:
        return Seat(Match.resume(Slot(path)))
