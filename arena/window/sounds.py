"""Plays the sounds of `play/`, unless they are muted. Without a sound card it is silent."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from io import BytesIO
from pathlib import Path

import pygame

from arena.play.sounds import NAMES, wav
from arena.window.story.progress import muted

STDERR = 2


def play(name: str) -> None:
    if not muted() and (sound := _sounds().get(name)):
        sound.play()


@cache
def _sounds() -> dict[str, "pygame.mixer.Sound"]:
    """The mixer starts with the first sound, so that a muted window never opens a device."""
    try:
        with _hushed() if sys.platform == "linux" else nullcontext():
            pygame.mixer.init()
        return {name: pygame.mixer.Sound(BytesIO(wav(name))) for name in NAMES}
    except (pygame.error, NotImplementedError, OSError):
        return {}


@contextmanager
def _hushed() -> Iterator[None]:
    """Where there is no card, ALSA prints eight lines of errors from C."""
    kept = os.dup(STDERR)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), STDERR)
            yield
    finally:
        os.dup2(kept, STDERR)
        os.close(kept)
