"""Hosting the game for other people, over SSH."""

import warnings

# As it is imported, asyncssh warns of old ciphers that it still supports, which would land on a player's screen.
warnings.filterwarnings("ignore", module=r"asyncssh\.crypto")
