"""The built-in learners and adversaries: a folder per game, a file per idea."""
