"""Turns a view into maps, sidebars, prompts and sentences."""
