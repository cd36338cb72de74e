"""Strategies for `portfolio`, where the loss is minus the logarithm of the wealth's growth."""
