"""Holds a person's games, the story and the puzzles as plain state, which the front ends draw."""
