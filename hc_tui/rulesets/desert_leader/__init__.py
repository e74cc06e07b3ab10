"""Desert Leader: platoons on hexes, after Brian Train's variant of Panzer Leader and Arab-Israeli Wars."""
