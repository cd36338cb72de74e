"""Defines what is remembered between one visit and the next. A front end stores it as text."""

from typing import Annotated

import msgspec

from arena.play.words import LANGUAGES


class Solved(msgspec.Struct, frozen=True):
    """A player's best at one puzzle."""

    stars: int
    merit: float
    """The score, or minus the score where less is better."""
    tape: str


class Progress(msgspec.Struct):
    """The reader's place in the story, their stars, and their settings.

    A field that an earlier release did not store is None or empty.
    """

    chapter: str = ""
    done: set[str] = set()
    language: str = "en"
    muted: bool = False
    coin_first: bool | None = None
    """True if the reader put off the chapter on rules, to try the coin first."""
    seed: Annotated[int, msgspec.Meta(ge=0)] | None = None
    actions: list[str] = []
    """The actions taken in this chapter. With its `seed`, they lead back to the screen that was
    left.
    """
    puzzles: dict[str, Solved] = {}

    def keep(self, puzzle: str, solved: Solved) -> None:
        """Remember a result at a puzzle, unless one as good is known."""
        known = self.puzzles.get(puzzle)
        if known is None or (solved.stars, solved.merit) > (known.stars, known.merit):
            self.puzzles[puzzle] = solved

    def merge(self, other: "Progress") -> None:
        """Take in the chapters and stars that were won in another window or tab."""
        self.done.update(other.done)
        for puzzle, solved in other.puzzles.items():
            self.keep(puzzle, solved)

    @classmethod
    def read(cls, text: str | bytes) -> "Progress":
        """Read stored progress. If the text is damaged, start afresh rather than fail."""
        try:
            progress = msgspec.json.decode(text, type=cls)
        except (msgspec.DecodeError, UnicodeError):
            return cls()
        if progress.language not in LANGUAGES:
            progress.language = "en"
        return progress

    def text(self) -> str:
        """Return the progress as JSON, which `read` takes back."""
        return msgspec.json.encode(self, order="deterministic").decode()
