"""Strategies for `bandit`, where the learner is told only the cost of the arm that it pulled."""
