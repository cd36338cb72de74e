"""The story, less the tools that the site keeps in its own header."""

from msgspec.structs import replace

from arena.play.progress import Progress
from arena.play.story import Story
from arena.play.views import FREE_PLAY, Choice, View
from arena.play.words import say

WORKSHOP = "workshop"
"""Like `FREE_PLAY`, the page carries out this action itself."""


class SiteStory(Story):
    def __init__(self, saved: str, seed: int | None) -> None:
        super().__init__(replace(Progress.read(saved), muted=False), seed)

    def view(self) -> View:
        """Where the story offers free play, the site offers its workshop too."""
        shown = replace(super().view(), tools=())
        if any(choice.action == FREE_PLAY for choice in shown.choices):
            workshop = Choice(WORKSHOP, say("site.pages.workshop"))
            return replace(shown, choices=(*shown.choices, workshop))
        return shown
