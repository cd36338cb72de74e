"""The search for a game that breaks a learner's bound, and the shrinking of that game."""
