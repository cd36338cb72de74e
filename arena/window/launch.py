"""Opens the window for the command line. A function that shows it returns when it is closed."""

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
    from arena.play.puzzles import Puzzles
    from arena.window.scene import Scene

INVISIBLE = ("offscreen", "dummy")


def has_display() -> bool:
    """Return True if a window would be visible.

    With no screen, SDL silently falls back to a driver that draws into memory. A window there would
    wait for ever, unseen, so `SDL_VIDEODRIVER=dummy` counts as no display too.
    """
    need_pygame_ce()
    try:
        pygame.display.init()
    except pygame.error:
        return False
    found = pygame.display.get_driver() not in INVISIBLE
    pygame.display.quit()  # a match may be played, and workers started, before the window opens
    return found


def home() -> None:
    """Show the first screen, which offers the story, the puzzles and free play."""
    from arena.window.scenes.home import Home

    show(Home())


def story() -> None:
    """Show the story."""
    from arena.window.scenes.story import StoryScene

    show(StoryScene())


def puzzles(opened: "Puzzles") -> None:
    """Show the puzzles, on the map or at the level that is open."""
    from arena.window.scenes.puzzles import PuzzleScene

    show(PuzzleScene(opened))


def watch(played: PlayedMatch, worst: bool = False) -> None:
    """Replay a game of a match: its first or, with `worst`, the learner's worst."""
    from arena.window.scenes.watch import Watch

    show(Watch.of(played, worst))


def leaderboard(results: Results, plan: Plan) -> None:
    """Show the results of a tournament that has just been played. Pressing a cell replays its
    match.
    """
    from arena.window.scenes.standings import Standings
    from arena.window.scenes.watch import Watch

    pairings = {
        (division.heading.name, pairing.learner_name, pairing.adversary_name): pairing
        for division in plan.divisions
        for pairing in division.pairings
    }
    show(Standings(results, lambda *match: Watch.playing_out(pairings[match])))


def choose_words(language: str | None, translation: Path | None) -> list[str]:
    """Take up a language and a user's own translation, and return any warnings for the user."""
    from arena.window import fonts
    from arena.window.state import progress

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
    """Raise `UsageError` if there is no display.

    SDL's dummy driver is allowed here, since someone who names it is scripting the window.
    """
    need_pygame_ce()
    if os.environ.get("SDL_VIDEODRIVER") != "dummy" and not has_display():
        raise UsageError(
            f"`arena {command}` opens a window, and there is no display; "
            "`arena match`, `tournament` and `report` work in a terminal"
        )


def show(scene: "Scene") -> None:
    """Open the window on a scene, in the remembered language."""
    from arena.window import fonts
    from arena.window.app import App
    from arena.window.scenes.free_play import FreePlay
    from arena.window.scenes.puzzles import PuzzleScene
    from arena.window.scenes.story import StoryScene
    from arena.window.state import progress

    progress.restore()
    if fonts.lacking(words.LANGUAGES[words.language()]):
        print(f"arena: there is no font for {words.language()}; {fonts.FONT_CURE}", file=sys.stderr)
        words.speak("en")
    doors = {"menu.story": StoryScene, "puzzles.title": PuzzleScene, "free.title": FreePlay}
    App(scene, for_file=FreePlay.with_file, doors=doors).run()


def need_pygame_ce() -> None:
    """Raise `UsageError` if pygame has overwritten pygame-ce, with which it shares a folder."""
    if not hasattr(pygame, "IS_CE"):
        pip = f"{sys.executable} -m pip"
        raise UsageError(
            "the package pygame has overwritten pygame-ce, which the window needs; "
            f"run `{pip} uninstall -y pygame pygame-ce`, and then `{pip} install pygame-ce`"
        )
