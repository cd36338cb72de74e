"""What is remembered between one visit and the next. A front end stores it as text."""

from typing import Annotated

import msgspec

from arena.play.words import LANGUAGES


class Progress(msgspec.Struct):
    """Fields that an earlier release did not store are None or empty."""

    chapter: str = ""
    done: set[str] = set()
    language: str = "en"
    muted: bool = False
    coin_first: bool | None = None
    """Whether the reader put off the chapter on rules, to try the coin first."""
    seed: Annotated[int, msgspec.Meta(ge=0)] | None = None
    actions: list[str] = []
    """The chapter's `seed` and the actions taken in it lead back to the screen that was left."""

    @classmethod
    def read(cls, text: str | bytes) -> "Progress":
        """Damaged progress is a fresh start, and never an error."""
        try:
            progress = msgspec.json.decode(text, type=cls)
        except (msgspec.DecodeError, UnicodeError):
            return cls()
        if progress.language not in LANGUAGES:
            progress.language = "en"
        return progress

    def text(self) -> str:
        return msgspec.json.encode(self, order="deterministic").decode()
