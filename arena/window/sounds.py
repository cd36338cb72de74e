"""Plays the sounds that `arena.play.sounds` makes."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from io import BytesIO
from pathlib import Path

import pygame

from arena.play.sounds import NAMES, wav
from arena.window.state.progress import muted

STDERR = 2


def play(name: str) -> None:
    """Play a sound, unless the window is muted or there is no sound card."""
    if not muted() and (sound := _sounds().get(name)):
        sound.play()


@cache
def _sounds() -> dict[str, "pygame.mixer.Sound"]:
    """Start the mixer and load the sounds. A muted window never calls this, or opens a device."""
    try:
        with _hushed() if sys.platform == "linux" else nullcontext():
            pygame.mixer.init()
        return {name: pygame.mixer.Sound(BytesIO(wav(name))) for name in NAMES}
    except (pygame.error, NotImplementedError, OSError):
        return {}


@contextmanager
def _hushed() -> Iterator[None]:
    """Discard standard error, where ALSA prints eight lines if it finds no sound card."""
    kept = os.dup(STDERR)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), STDERR)
            yield
    finally:
        os.dup2(kept, STDERR)
        os.close(kept)
