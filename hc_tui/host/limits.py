"""How much a host gives. docs/hosting.md lists these."""

from hc_tui.engine.values import frozen

LARGEST_TERMINAL = (400, 150)
MOST_MEMORY = 512 << 20
"""Bytes, for one player's process."""
MOST_PLAYERS = 1000
MOST_KEYS = 10


@frozen(kw_only=True)
class Limits:
    connections: int = 128
    per_address: int = 64
    login_seconds: int = 30
    idle_seconds: int = 1800
    saves: int = 100
    """For each player, counting offers and games with others."""
