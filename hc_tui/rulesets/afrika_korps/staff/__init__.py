"""The computer player, which is also each player's staff. It is given a view, and so cannot cheat."""
