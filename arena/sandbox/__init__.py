"""A plugin in a child process of its own, with a deadline, and on Linux confined."""
