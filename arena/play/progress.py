"""What is remembered between one visit and the next. A front end stores it as text."""

import msgspec

from arena.play.words import LANGUAGES


class Progress(msgspec.Struct):
    chapter: str = ""
    done: set[str] = set()
    language: str = "en"
    muted: bool = False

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
