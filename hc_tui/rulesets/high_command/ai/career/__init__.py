"""The staff in a career: what it chooses between battles, and when it breaks one off."""
