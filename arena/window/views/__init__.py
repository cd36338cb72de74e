"""Draws the views of the story in `play/`, and sends its actions back."""
