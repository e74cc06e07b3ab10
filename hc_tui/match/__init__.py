"""A game in progress: seats, undo, the journal and save files."""
