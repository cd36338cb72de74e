"""The window: the story, free play and replays. Only `state/` talks to the referee."""

import os

# pygame greets on standard output, which belongs to results.
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
# Without this hint Windows stretches the window's pixels at 125% or 150%, and blurs them.
os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
