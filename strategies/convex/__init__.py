"""Strategies for `convex`, where the learner plays a point and pays a convex loss."""
