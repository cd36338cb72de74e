"""The built-in games. Each folder has the same shape as a game from another package."""
