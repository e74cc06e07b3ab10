"""A few tanks a side on a small map, one of them secretly carrying the general."""
