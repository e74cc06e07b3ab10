"""What a host's owner can do to a player's account, whether or not the host is running."""

import shutil
import time
from contextlib import suppress

from hc_tui.engine.errors import GameError
from hc_tui.host import presence
from hc_tui.host.accounts import Accounts
from hc_tui.host.home import PATIENCE_SECONDS, Home
from hc_tui.host.pairings import Pairings
from hc_tui.match.shared_seat import SharedSeat
from hc_tui.player.records import RecordBook


def reset_key(home: Home, name: str, fingerprint: str | None) -> None:
    """Whoever is connected with an old key is put out."""
    with presence.evicted(home, name):
        Accounts(home).reset(name, fingerprint)


def remove_player(home: Home, name: str) -> None:
    """They resign their games, and nothing is left for the next holder of the name."""
    pairings, book = Pairings(home), RecordBook(home.database_path, PATIENCE_SECONDS)
    with presence.evicted(home, name):
        for booking in pairings.all():
            if side := booking.side_of(name):
                with suppress(GameError):
                    SharedSeat(
                        home.save_of(booking.number), side, ended=lambda match: book.add(match.snapshot(), time.time())
                    ).resign()
                pairings.leave(booking.number, side, booking.begun)
        try:
            with suppress(FileNotFoundError):
                shutil.rmtree(home.folder_of(name))
        except OSError as error:
            raise GameError(f"Cannot delete {home.folder_of(name)}: {error.strerror}.") from None
        book.forget(name)
        Accounts(home).remove(name)
