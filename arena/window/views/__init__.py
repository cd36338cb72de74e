"""Draws the views of the story and the puzzles in `arena.play`, and sends their actions back."""
