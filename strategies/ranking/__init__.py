"""Strategies for `ranking`, where the learner orders documents and pays the click's position."""
