"""The computer player. It is given a view, and so cannot cheat."""
