"""The two ways to hold a conversation."""

from collections.abc import Callable, Mapping
from typing import BinaryIO, TextIO

from hc_tui.console import locale_is_utf8
from hc_tui.match.seat import Seat
from hc_tui.player.profile import Profile
from hc_tui.player.settings import load_settings
from hc_tui.text.conversation import Conversation
from hc_tui.text.json_lines import JsonLines
from hc_tui.text.prose import Prose


def play_in_text(
    seat: Seat,
    source: BinaryIO,
    out: TextIO,
    profile: Profile,
    ascii_only: bool = False,
    key_faults: Callable[[Mapping[str, tuple[str, ...]]], list[str]] = lambda _: [],
) -> None:
    """Only the screens know which keys make sense, so the caller brings that check."""
    # On a host, the locale that counts is the player's.
    ascii_only = ascii_only or not (profile.lobby or locale_is_utf8())
    settings, faults = load_settings(profile.settings_path)
    seat.asks_reactions = settings.ask_reactions
    voice = Prose(
        seat,
        out,
        settings.metric,
        lambda: profile.way_back(seat, "--text"),
        ascii_only,
        lambda: profile.way_to_debrief(seat),
    )
    voice.say(f"{profile.settings_path}: {fault}" for fault in (*faults, *key_faults(settings.keys)))
    # A script cannot foresee a question, so only a person at a terminal is asked one.
    Conversation(seat, voice, confirms=settings.confirmations and source.isatty()).hold(source)


def play_in_json(seat: Seat, source: BinaryIO, out: TextIO) -> None:
    """No setting is read, so a program meets the same decisions on every machine."""
    seat.asks_reactions = True
    Conversation(seat, JsonLines(seat, out)).hold(source)
