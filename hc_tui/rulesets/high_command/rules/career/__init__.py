"""The career, our own game on top of the printed battle: one corps, until the war ends or its commander does."""
