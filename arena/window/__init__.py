"""The window: the story, free play and replays. Only `state/` talks to the referee."""

import os

# pygame greets on standard output, which belongs to results.
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
