"""The state of a game, and a module for each part of the rule book. It imports nothing else of High Command."""
