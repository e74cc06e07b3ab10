"""What a player's staff does for him: standing orders and proposals, expanded into plain orders."""
