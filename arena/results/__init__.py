"""The records of matches, how players are ranked on them, and the file that stores them."""
