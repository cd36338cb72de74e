"""`arena sweep`: plays one pairing again for each value of a parameter."""
