"""The computer player, which is also the human player's staff. It sees only a view."""
