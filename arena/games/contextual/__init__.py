"""The game `contextual`: a bandit that sees a context before it pulls an arm."""
