"""Explains a grade or a mistake to a student."""
