"""For each layer: what a side may know of it, and a fair guess at the rest."""
