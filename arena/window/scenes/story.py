"""The scene that runs the story."""

from functools import partial

from arena.play.story import Story
from arena.play.views import FREE_PLAY, PUZZLES
from arena.play.words import say
from arena.window.scene import Key
from arena.window.scenes.free_play import FreePlay
from arena.window.scenes.puzzles import PuzzleScene
from arena.window.state import progress
from arena.window.views.scene import ViewScene


class StoryScene(ViewScene):
    """The story, from where the person left it.

    Args:
        language: A language to speak from now on, in place of the one that is remembered.
        seed: Fixes the story's coin tosses.
    """

    def __init__(self, language: str | None = None, seed: int | None = None) -> None:
        if language:
            progress.remember_language(language)
        self.story = Story(progress.current(), seed)
        super().__init__(self.story)

    def send(self, action: str) -> None:
        if action == FREE_PLAY:
            self.app.push(FreePlay())
        elif action == PUZZLES:
            self.app.push(PuzzleScene())
        else:
            super().send(action)

    def keys(self) -> list[Key]:
        chapters, keys = self.view.chapters, super().keys()
        place = next(index for index, chapter in enumerate(chapters) if chapter.chosen)
        for names, way, does in (
            (("n", "page down"), 1, "story.next_chapter"),
            (("p", "page up"), -1, "story.last_chapter"),
        ):
            if 0 <= place + way < len(chapters):
                keys.append(Key(names, say(does), partial(self.send, chapters[place + way].action)))
        return keys
