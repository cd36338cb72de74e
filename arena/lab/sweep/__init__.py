"""Plays one pairing again for each value of a parameter, for `arena sweep`."""
