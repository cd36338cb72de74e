"""The game `classification`: predict the label of a feature vector."""
