"""`arena lecture`: a hall plays three acts on its phones, and the projector draws every game."""
