"""The rules. The state is in `state/`, each layer of the game has a package, and one umpire serves them all."""
