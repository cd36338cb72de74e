"""The puzzles as the site shows them, and the links that open them.

The query `hedgehog` opens that puzzle, and `hedgehog&rival=...` also marks a friend's score on its
meter. The link holds the friend's tape and not the score, so the mark is always a true one.
"""

import re
from base64 import b32decode, b32encode
from datetime import date
from hashlib import shake_128

from msgspec.structs import replace

from arena.play.progress import Progress
from arena.play.puzzles import Puzzles
from arena.play.puzzles.campaign import FINALE
from arena.play.views import Block, NoteRow, View
from arena.play.words import prose, say
from arena.rules.errors import UsageError

LINK = re.compile(r"(?P<name>[0-9A-Za-z-]{0,60})(?:&rival=(?P<rival>[a-z2-7]{1,400}))?")
"""This matches the start of a query, since a chat program may add punctuation to its end."""


def link_to(name: str, tape: str) -> str:
    """Return the query that opens a puzzle with this tape as the one to beat.

    The tape is scrambled, so that a glance at the link does not spoil the puzzle.

    >>> read_link(link_to("hedgehog", "0101010000") + ").")
    ('hedgehog', '0101010000')
    """
    rival = b32encode(_scrambled(name, tape.encode())).decode().rstrip("=").lower()
    return f"{name}&rival={rival}" if rival else name


def read_link(query: str) -> tuple[str, str]:
    """Return the puzzle's name and the friend's tape. Either is "" if the query lacks it."""
    parts = LINK.match(query)
    assert parts
    name, rival = parts["name"], parts["rival"] or ""
    try:
        scrambled = b32decode(rival + "=" * (-len(rival) % 8), casefold=True)
        return name, _scrambled(name, scrambled).decode()
    except ValueError:
        return name, ""


def _scrambled(name: str, data: bytes) -> bytes:
    """Scramble bytes with a puzzle's name. Doing so twice gives them back."""
    mask = shake_128(name.encode()).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, mask, strict=True))


class SitePuzzles(Puzzles):
    """The puzzles, without the tools that the site's header has, and with a link in each result.

    Args:
        address: The address of the site's puzzles, to which a link's query is added.
        today: The date on the visitor's own clock.
    """

    def __init__(self, address: str, today: date) -> None:
        super().__init__("", today)
        self.address = address
        self._unknown_link = False

    def merge(self, saved: str) -> None:
        """Take in the stars that the browser has stored, which any tab may have won."""
        self.progress.merge(Progress.read(saved))

    def follow(self, query: str, draft: str) -> None:
        """Open the puzzle that a link names, or else the map.

        `draft` is an earlier value of `self.draft`. Its tape is resumed if the puzzle is the same.
        """
        name, rival = read_link(query)
        drafted, _, tape = draft.partition(" ")
        self.close()
        self._unknown_link = False
        if name:
            try:
                self.open(name, tape if drafted == name else "", rival)
            except UsageError:
                self._unknown_link = True

    @property
    def draft(self) -> str:
        """The open puzzle's name and tape, which the page keeps across a reload."""
        return " ".join(self.place)

    @property
    def result(self) -> str:
        """The text to share, which ends in a link. It is "" except on the page after a win."""
        if not (self.screen and self.screen.explaining):
            return ""
        name, tape = self.place
        lines, _, _command = self.screen.result().rpartition("\n")
        return f"{lines}\n{self.address}?{link_to(name, '' if name == FINALE else tape)}"

    def view(self) -> View:
        """Return the view of the map or the open puzzle."""
        shown = super().view()
        shown = replace(shown, tools=tuple(tool for tool in shown.tools if tool.action == "map"))
        if self.screen:
            self._unknown_link = False
        if self._unknown_link:
            return replace(shown, text=prose(say("link.no_puzzle")))
        if self.result:
            return replace(shown, stage=tuple(tuple(map(self._linked, row)) for row in shown.stage))
        return shown

    def _linked(self, block: Block) -> Block:
        """Put the result with its link in place of the one that ends in a command."""
        if isinstance(block, NoteRow):
            return NoteRow(tuple(replace(note, code=self.result) for note in block.notes))
        return block
