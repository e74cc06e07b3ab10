"""The operations map: a mile to a hex, and an hour to a move."""
