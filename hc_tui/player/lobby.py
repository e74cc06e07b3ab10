"""What a host offers a player beyond their own games. The screens know this, and nothing else of the host."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from typing import Protocol

from attrs import frozen

from hc_tui.catalog.loading import LoadedScenario
from hc_tui.match.seat import Seat
from hc_tui.sides import Side


class Standing(StrEnum):
    """What a game is to the player who is looking, in the order that they are listed."""

    YOUR_MOVE = "your move"
    CHALLENGED = "challenges you"
    THEIR_MOVE = "their move"
    OFFERED = "you offered"
    OPEN = "open to anyone"
    WATCHABLE = "you may watch"
    DAMAGED = auto()
    FINISHED = auto()

    @property
    def is_offer(self) -> bool:
        return self in (Standing.CHALLENGED, Standing.OFFERED, Standing.OPEN)


@frozen(kw_only=True)
class Pairing:
    """A game on the host, or an offer of one."""

    id: str
    title: str
    players: Mapping[Side, str]
    standing: Standing
    detail: str
    """The options of an offer, or how far a game has got."""
    barred: bool = False
    """The player who is looking has forbidden spectators."""

    @property
    def sides(self) -> str:
        return " v. ".join(self.players[side] for side in Side)


class Lobby(Protocol):
    """Whatever cannot be done raises a GameError."""

    @property
    def name(self) -> str: ...

    def online(self) -> Sequence[str]:
        """The other players who are connected."""

    def pairings(self, own_only: bool = False) -> Sequence[Pairing]: ...

    def offer(self, loaded: LoadedScenario, side: Side, options: Mapping[str, str], opponent: str) -> None:
        """With no opponent, it is open to anyone."""

    def sit(self, pairing_id: str, go_back: bool = False) -> Seat:
        """Accept it, play it or watch it. `go_back` takes the previous copy of a damaged game."""

    def dismiss(self, pairing_id: str) -> None:
        """Withdraw or decline an offer, or clear a finished game from the list."""

    def bar_spectators(self, pairing_id: str | None, barred: bool) -> None:
        """With no id, from the player's games against the computer."""

    def bars_spectators_from_solo(self) -> bool: ...

    def fingerprints(self) -> Sequence[str]:
        """Of the player's keys."""

    def add_key(self, line: str) -> None: ...

    def remove_key(self, fingerprint: str) -> None: ...
