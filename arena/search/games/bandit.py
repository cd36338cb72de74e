"""Tactics for `bandit`: the adversary has the moves of `experts`, and sees as much."""

from arena.search.games.experts import ExpertsTactics

TACTICS = ExpertsTactics
