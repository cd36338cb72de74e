"""Checks the students' nicknames, and decides when two of them are the same."""

import unicodedata

from arena.play.words import say
from arena.rules.errors import UsageError

MOST_CHARACTERS = 30
JOINERS = "\u200c\u200d"
"""These are invisible, but Persian and many emoji cannot be written without them."""
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
"""Unicode calls these letters or symbols, although they show nothing."""


def tidy(typed: str) -> str:
    """Return a nickname with single spaces, and without characters that reorder or hide text.

    >>> tidy("  Ada   L ")
    'Ada L'
    """
    kept = (each for each in unicodedata.normalize("NFC", typed) if _is_kept(each))
    name = " ".join("".join(kept).split())
    if not any(_shows(each) for each in name):
        raise UsageError(say("lecture.refused.empty"))
    if len(name) > MOST_CHARACTERS:
        raise UsageError(say("lecture.refused.long", most=MOST_CHARACTERS))
    return name


def likeness(text: str) -> str:
    """Return a key shared by texts that differ only in case, width, spaces or invisible marks.

    >>> likeness("Ada L") == likeness("ADAL")
    True
    """
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(each for each in folded if not each.isspace() and not _is_invisible(each))


def _is_kept(character: str) -> bool:
    if character.isspace() or character in JOINERS or _is_flag_tag(character):
        return True
    # An unassigned character stays, since it may be an emoji that is newer than this Python.
    steers = unicodedata.category(character) in ("Cc", "Cf", "Co", "Cs")
    return not steers and character not in BLANKS


def _shows(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] not in "MZ" and category != "Cf"


def _is_flag_tag(character: str) -> bool:
    return "\U000e0020" <= character <= "\U000e007f"


def _is_invisible(character: str) -> bool:
    return character in JOINERS or "\ufe00" <= character <= "\ufe0f"
