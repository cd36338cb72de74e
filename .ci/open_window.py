"""The `arena` command, with someone at the keys: three rounds of a duel, or a look at a replay."""

import os
import sys

import pygame

from arena.cli import main
from arena.results.store import read_played
from arena.window.app import App

playing = sys.argv[1] == "play"
keys = [pygame.K_0, pygame.K_1, pygame.K_1] if playing else [pygame.K_RIGHT] * 3
frame = App.frame


def press_keys(app: App, dt: float) -> None:
    frame(app, dt)
    if keys:
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=keys.pop(0)))
    elif app.stack and (not playing or app.scene.feed.over):
        pygame.event.post(pygame.Event(pygame.QUIT))


App.frame = press_keys
os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
try:
    main(sys.argv[1:])
except SystemExit as end:
    if end.code:
        raise
assert not keys
assert read_played(sys.argv[-1]).replays[0].labels.tolist() == [0, 1, 1]
