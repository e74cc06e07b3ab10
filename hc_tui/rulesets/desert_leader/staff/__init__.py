"""What a player's staff does: it proposes a set-up, and expands orders to several units into plain ones."""
