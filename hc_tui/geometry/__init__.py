"""Positions, distances and lines. Pure."""
