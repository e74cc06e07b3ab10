"""Judging a finished battle: the chance of winning, the dice, and what the marshal would have done."""
