"""The story as the site shows it, without the tools that the site's header has."""

from msgspec.structs import replace

from arena.play.progress import Progress
from arena.play.story import Story
from arena.play.views import FREE_PLAY, Choice, Note, NoteRow, View
from arena.play.words import prose, say

WORKSHOP = "workshop"
"""The page carries out this action itself, as it does `FREE_PLAY`."""


class SiteStory(Story):
    """The story on the site. The page mutes the sound itself, so the saved setting is ignored."""

    def __init__(self, saved: str, seed: int | None) -> None:
        super().__init__(replace(Progress.read(saved), muted=False), seed)

    def view(self) -> View:
        """Return the story's view. Its last screen offers the workshop in place of commands."""
        shown = replace(super().view(), tools=())
        if any(choice.action == FREE_PLAY for choice in shown.choices):
            workshop = Choice(WORKSHOP, say("site.pages.workshop"))
            [notes] = (block.notes for block in shown.blocks() if isinstance(block, NoteRow))
            stage = ((NoteRow(tuple(map(_without_commands, notes))),),)
            return replace(shown, stage=stage, choices=(*shown.choices, workshop))
        return shown


def _without_commands(note: Note) -> Note:
    return replace(note, text=prose(say("workshop.invitation")), code="") if note.code else note
