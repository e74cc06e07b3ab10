"""The table rules: stands of men, moved by the inch."""
