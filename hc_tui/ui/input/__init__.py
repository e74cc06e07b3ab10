"""From the bytes that a terminal sends to the keys that the player meant. Nothing here reads a clock."""
