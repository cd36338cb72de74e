"""What a game is, and what a player must and may do."""
