"""Strategies that predict a bit, and their adversaries."""
