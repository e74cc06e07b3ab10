"""The strategic game: ten miles to a hex, and two weeks to a turn."""
