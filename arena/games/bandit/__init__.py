"""The game `bandit`: pull one arm, and learn only what that arm cost."""
