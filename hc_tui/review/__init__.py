"""Looking back at a game: its history, its report and its dice."""
