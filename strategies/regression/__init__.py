"""Predict a number, and pay the squared error."""
