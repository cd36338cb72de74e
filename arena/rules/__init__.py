"""Defines what a game is, and what a player must and may do. All other folders build on this."""
