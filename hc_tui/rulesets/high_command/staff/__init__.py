"""A player's staff: it turns group and standing orders into plain ones, and proposes set-ups."""
