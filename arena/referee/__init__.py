"""Plays matches: the one loop of rounds, with its scoring, curves, replays and seeds."""
