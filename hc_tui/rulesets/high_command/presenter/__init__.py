"""Turns a view into glyphs, sidebars, prompts and sentences."""
