"""The parts of the game screen, which the replay shares."""
