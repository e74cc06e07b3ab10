"""A rule set's rule book: its pages, and searching them."""
