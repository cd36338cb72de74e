"""The game `binary`: predict a bit, and compare with the best hypothesis."""
