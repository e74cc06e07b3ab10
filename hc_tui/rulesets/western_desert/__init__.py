"""Western Desert: a quick hex game of 1940-41, with diced action points and hidden units."""
