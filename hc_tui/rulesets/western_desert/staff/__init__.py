"""What a player's staff does: group moves, volleys and a proposed set-up, all as plain orders."""
