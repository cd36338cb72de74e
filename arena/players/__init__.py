"""Turns a name, a class, a path or data into a `PlayerSpec`, from which players are made."""
