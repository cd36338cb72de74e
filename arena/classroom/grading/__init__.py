"""Computes a grade: a rubric says which matches are played, and `marking` gives the points."""
