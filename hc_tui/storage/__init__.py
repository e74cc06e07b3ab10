"""A game on disk: its save, journal and lock, and their migration and recovery."""
