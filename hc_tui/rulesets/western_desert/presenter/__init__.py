"""Western Desert as maps, rows and sentences."""
