"""A career on the screen. It is imported only when one is played."""
