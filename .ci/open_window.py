"""Play three rounds in the window of an installed arena, and check that they were saved."""

import contextlib

import pygame

from arena.cli import main
from arena.results.store import read_played
from arena.window.app import App

KEYS = [pygame.K_0, pygame.K_1, pygame.K_1]
frame = App.frame


def play(app: App, dt: float) -> None:
    frame(app, dt)
    if KEYS:
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=KEYS.pop(0)))
    elif app.stack and app.scene.feed.over:
        pygame.event.post(pygame.Event(pygame.QUIT))


App.frame = play
with contextlib.suppress(SystemExit):
    main(["play", "hedge", "--rounds", "3", "--out", "game.arena"])
assert read_played("game.arena").replays[0].labels.tolist() == [0, 1, 1]
