"""The scene that shows the map of the puzzles, and the level that is open."""

import pygame
from msgspec.structs import replace

from arena.play.puzzles import Puzzles
from arena.play.views import FREE_PLAY, View
from arena.window.scenes.free_play import FreePlay
from arena.window.state import progress
from arena.window.views.scene import ViewScene


class PuzzleScene(ViewScene):
    """The puzzles, with the stars that are saved in the user's data folder.

    Args:
        puzzles: The puzzles, if a level is open already. By default the scene starts on the map.
    """

    def __init__(self, puzzles: Puzzles | None = None) -> None:
        self.puzzles = puzzles or Puzzles(progress.current())
        super().__init__(self.puzzles)

    def send(self, action: str) -> None:
        if action == FREE_PLAY:
            self.app.push(FreePlay())
        else:
            super().send(action)

    def show(self, view: View) -> None:
        if view.copy:
            try:
                pygame.scrap.put_text(view.copy)
            except pygame.error:  # Another program holds the clipboard, so do not say "Copied".
                view = replace(view, choices=self.view.choices)
        super().show(view)

    def back(self) -> None:
        """Go from the theorem to its level, from a level to the map, and then out."""
        offered = set(self.view.actions())
        for action in ("back", "map"):
            if action in offered:
                self.send(action)
                return
        super().back()

    def leave(self) -> None:
        if self.working:
            self.working.add_done_callback(lambda _: self.puzzles.close())
        else:
            self.puzzles.close()
