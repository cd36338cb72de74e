"""The Pygame window: the story, the puzzles, free play and replays.

`app.py` runs a stack of scenes, each of which draws on a `Canvas`. Of the window's own code, only
`state/` calls the referee.
"""

import os

# pygame prints a greeting on standard output, which must hold only results.
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
# Without this hint Windows stretches the window's pixels at 125% or 150%, and blurs them.
os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
