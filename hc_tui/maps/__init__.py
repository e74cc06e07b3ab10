"""Renderers, which draw a `MapModel` in characters for the screen, text mode, reports and `check`."""
