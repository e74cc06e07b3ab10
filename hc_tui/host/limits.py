"""How much a host gives. docs/hosting.md lists these."""

from attrs import frozen

from hc_tui.engine.measures import counted

LARGEST_TERMINAL = (400, 150)
MOST_MEMORY = 512 << 20
"""Bytes, for one player's process or one worker."""
MOST_WORKERS = 4
THOUGHT_SECONDS = 10
"""Of processor time, for one request to a worker."""
MOST_PLAYERS = 1000
MOST_KEYS = 10
MOST_KEYS_OFFERED = 100
"""In one login. An agent offers every key that it holds."""
KEEPALIVE_SECONDS, KEEPALIVES_MISSED = 20, 3

NO_ROOM = "This host has no room for another player just now. Please try again later."


@frozen(kw_only=True)
class Limits:
    connections: int = 128
    per_address: int = 64
    login_seconds: int = 30
    idle_seconds: int = 1800
    saves: int = 100
    """For each player, counting offers and games with others."""


def idle_notice(seconds: int) -> str:
    idle = counted(seconds, "second") if seconds % 60 else counted(seconds // 60, "minute")
    return f"You were idle for {idle}, this host's limit. Your games are saved."
