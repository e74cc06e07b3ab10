"""Checks of scenario files and of stored states."""
