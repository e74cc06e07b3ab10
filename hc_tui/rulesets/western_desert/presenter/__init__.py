"""Western Desert as glyphs, rows and sentences."""
