"""Strategies for `regression`, where the learner predicts a number and pays the squared error."""
