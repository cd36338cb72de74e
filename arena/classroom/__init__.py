"""Starters, the tutor, and grading a class."""
