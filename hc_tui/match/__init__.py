"""A game in progress: seats, undo and the computer's thinking."""
