"""The readers of each file format, and of data in memory."""
