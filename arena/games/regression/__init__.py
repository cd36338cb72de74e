"""The game `regression`: predict a number from features, and pay the squared error."""
