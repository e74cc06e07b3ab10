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
    def __init__(self, saves: Path, config: Path | None = None, data: Path | None = None) -> None:
        """Given only `saves`, everything is kept there."""
        self.saves = SaveFolder(saves)
        self.settings_path = (config or saves) / "settings.toml"
        self.records_path = (data or saves) / "records.sqlite"

    @classmethod
    def local(cls) -> "Profile":
        data, chosen = platformdirs.user_data_path(APP_NAME), os.environ.get("HC_TUI_SAVES")
        saves = Path(chosen).expanduser().absolute() if chosen else (CHECKOUT or data) / "saves"
        return cls(saves, platformdirs.user_config_path(APP_NAME), data)

    def new_game(self, box: Box, terms: Terms, name: str | None = None) -> Seat:
        """Begin a game, at the player's first decision. It never takes the place of a save."""
        slot = self.saves.claim_like(box.scenario.id.rpartition("/")[2]) if name is None else self.saves.claim(name)
        seat = Seat(Match.begin(box, terms, slot))
        while seat.waiting:
            seat.collect(seat.wait())
        return seat

    def resume(self, path: Path) -> Seat:
        return Seat(Match.resume(Slot(path)))
