"""What the screens show of Desert Leader."""
