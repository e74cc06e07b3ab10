"""Finding what is wrong with a scenario or a saved position, before play can trip over it."""
