"""High Command, by Richard Affinati: a base is a battalion, and a card is a division."""
