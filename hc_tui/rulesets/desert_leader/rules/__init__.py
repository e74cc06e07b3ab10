"""The state of a battle, and a module for each part of the rule book."""
