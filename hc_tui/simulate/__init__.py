"""Many games between computer players, and their statistics."""
