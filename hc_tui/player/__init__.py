"""What one player keeps: saves, settings and records."""
