"""Draws the characters and icons as lists of shapes, which the window and the site both paint."""
