"""The desert war of 1940-43 as a wargame for the terminal."""
