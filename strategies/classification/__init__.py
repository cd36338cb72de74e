"""Predict a label, -1 or +1, from a feature vector."""
