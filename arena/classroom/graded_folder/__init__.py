"""The folder that `arena grade` writes, and what it remembers from one run to the next."""
