"""What the screens show of each layer."""
