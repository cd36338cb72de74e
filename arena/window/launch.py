"""The ways into the window. Each returns when it is closed."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from arena.play import words
from arena.results.records import PlayedMatch, Results
from arena.rules.errors import UsageError
from arena.tournament.plan import Plan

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


def watch(played: PlayedMatch, worst: bool = False) -> None:
    from arena.window.scenes.watch import Watch

    show(Watch.of(played, worst))


def leaderboard(results: Results, plan: Plan) -> None:
    """A tournament that has just been played; a cell plays its match again."""
    from arena.window.scenes.standings import Standings
    from arena.window.scenes.watch import Watch

    pairings = {
        (division.heading.name, pairing.learner_name, pairing.adversary_name): pairing
        for division in plan.divisions
        for pairing in division.pairings
    }
    show(Standings(results, lambda *match: Watch.playing_out(pairings[match])))


def choose_words(language: str | None, translation: Path | None) -> list[str]:
    """Take up a language and a user's own translation. Returns what the user should be told."""
    from arena.window import fonts
    from arena.window.story import progress

    if language and fonts.lacking(words.LANGUAGES[language]):
        raise UsageError(f"--language {language}: there is no font for it; {fonts.FONT_CURE}")
    words.translate(translation)
    notes = []
    if translation and (letters := fonts.lacking(translation.read_text("utf-8-sig"))):
        notes.append(
            f"{translation}: no font here has {' '.join(letters[:5])}; "
            f"for Chinese, Japanese or Korean, {fonts.FONT_CURE}"
        )
    progress.restore(language)
    return notes


def need_display(command: str) -> None:
    """Someone who asks for a window, and names SDL's dummy driver, is scripting it."""
    need_pygame_ce()
    if os.environ.get("SDL_VIDEODRIVER") != "dummy" and not has_display():
        raise UsageError(
            f"`arena {command}` opens a window, and there is no display; "
            "`arena match`, `tournament` and `report` work in a terminal"
        )


def show(scene: "Scene") -> None:
    from arena.window import fonts
    from arena.window.app import App
    from arena.window.scenes.free_play import FreePlay
    from arena.window.story import progress
    from arena.window.story.story import StoryScene

    progress.restore()
    if fonts.lacking(words.LANGUAGES[words.language()]):
        print(f"arena: there is no font for {words.language()}; {fonts.FONT_CURE}", file=sys.stderr)
        words.speak("en")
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
