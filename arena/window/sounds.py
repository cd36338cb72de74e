"""Plays the sounds of `play/`, unless they are muted. Without a sound card it is silent."""

from functools import cache
from io import BytesIO

import pygame

from arena.play.sounds import NAMES, wav
from arena.window.story.progress import muted


def play(name: str) -> None:
    if not muted() and (sound := _sounds().get(name)):
        sound.play()


@cache
def _sounds() -> dict[str, "pygame.mixer.Sound"]:
    """The mixer starts with the first sound, so that a muted window never opens a device."""
    try:
        pygame.mixer.init()
        return {name: pygame.mixer.Sound(BytesIO(wav(name))) for name in NAMES}
    except (pygame.error, NotImplementedError):
        return {}
