"""The ways into the window. Each returns when it is closed."""

import os
import sys
from typing import TYPE_CHECKING

import pygame

from arena.results.records import Played
from arena.rules.errors import UsageError

if TYPE_CHECKING:  # the scenes cannot be imported with plain pygame, which must be reported
    from arena.window.scene import Scene

INVISIBLE = ("offscreen", "dummy")


def has_display() -> bool:
    """With no screen, SDL falls back in silence to a driver that draws into memory.

    A window there would wait for ever, unseen, so `SDL_VIDEODRIVER=dummy` counts as none too.
    """
    need_pygame_ce()
    try:
        pygame.display.init()
    except pygame.error:
        return False
    found = pygame.display.get_driver() not in INVISIBLE
    pygame.display.quit()  # a match may be played, and workers started, before the window opens
    return found


def story() -> None:
    from arena.window.story.story import StoryScene

    show(StoryScene())


def watch(played: Played, worst: bool = False) -> None:
    from arena.window.scenes.watch import Watch

    show(Watch(played.record, played.replays[-1 if worst else 0]))


def need_display(command: str) -> None:
    """Someone who asks for a window, and names SDL's dummy driver, is scripting it."""
    need_pygame_ce()
    if os.environ.get("SDL_VIDEODRIVER") != "dummy" and not has_display():
        raise UsageError(
            f"`arena {command}` opens a window, and there is no display; "
            "`arena match`, `tournament` and `report` work in a terminal"
        )


def show(scene: "Scene") -> None:
    from arena.window.app import App
    from arena.window.scenes.free_play import FreePlay
    from arena.window.story.story import StoryScene

    doors = {"menu.story": StoryScene, "free.title": FreePlay}
    App(scene, for_file=FreePlay.with_file, doors=doors).run()


def need_pygame_ce() -> None:
    """The two packages install into one folder, and pip lets either overwrite the other."""
    if not hasattr(pygame, "IS_CE"):
        pip = f"{sys.executable} -m pip"
        raise UsageError(
            "the package pygame has overwritten pygame-ce, which the window needs; "
            f"run `{pip} uninstall -y pygame pygame-ce`, and then `{pip} install pygame-ce`"
        )
