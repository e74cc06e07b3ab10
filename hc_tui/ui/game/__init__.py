"""The game screen and its panes."""
