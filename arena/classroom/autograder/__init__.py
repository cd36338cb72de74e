"""Packs a rubric and the arena into an autograder for Gradescope."""
