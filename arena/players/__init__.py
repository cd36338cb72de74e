"""From a name, a class or a path to a player."""
