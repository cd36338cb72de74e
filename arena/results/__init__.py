"""Plain records, the leaderboard and the results file."""
