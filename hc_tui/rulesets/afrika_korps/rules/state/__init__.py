"""The state of each layer, and of the whole game."""
