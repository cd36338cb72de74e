"""Writes figures, counts, commands and users' text, as every part of the arena prints them."""

import re
import shlex
import sys
from collections.abc import Iterable

BARE = re.compile(r"-[\w-]*|[\w./+][\w./+:=@-]*")
"""Matches a word that no shell changes. PowerShell splits -a.b, and takes a,b for a list."""
EXPANDED_BY_POWERSHELL = '$`"“”„'
EXPANDED_BY_SH = '$`"\\!'
"""The characters that keep their special meaning between double quotes, in each shell."""


def figure(value: float | None, places: int = 2) -> str:
    """Write a score as a whole number if it is one, and otherwise with `places` decimals.

    >>> figure(1200.0), figure(2.375, 1), figure(-0.001), figure(None)
    ('1,200', '2.4', '0.00', '–')
    """
    if value is None:
        return "–"
    if abs(value) >= 1e12:
        return f"{value:.3e}"
    if abs(value - round(value)) < 1e-9:
        return f"{round(value):,}"
    return f"{value:z,.{places}f}"


def counted(number: float, noun: str, plural: str = "") -> str:
    """Write a number and its noun. Give `plural` if it is not the noun with an "s".

    >>> counted(1, "round"), counted(2000, "round"), counted(2, "match", "matches")
    ('1 round', '2,000 rounds', '2 matches')
    """
    shown = figure(number, 1)
    return f"{shown} {noun if shown == '1' else plural or noun + 's'}"


def printable(text: str, keep: str = "", mark: str = "\N{REPLACEMENT CHARACTER}") -> str:
    r"""Put `mark` in place of each character that cannot be printed, unless it is in `keep`.

    >>> printable("a\x1b[2J\nb", keep="\n", mark="?")
    'a?[2J\nb'
    """
    return "".join(c if c.isprintable() or c in keep else mark for c in text)


def encodable(text: str) -> str:
    """Return text that UTF-8 can hold: half of a surrogate pair becomes a question mark.

    A plugin's message may hold one, and so may the name of a file.
    """
    return text.encode(errors="replace").decode()


def command_line(words: Iterable[str], platform: str = sys.platform) -> str:
    """Join words into a command, quoted alike for sh, PowerShell and cmd wherever that is possible.

    Feedback that is written on one system is often pasted on another.

    >>> print(command_line(["arena", "check", "Ada's hedge.py"]))
    arena check "Ada's hedge.py"
    """
    quote = _for_windows if platform == "win32" else _for_sh
    return " ".join(word if BARE.fullmatch(word) else quote(word) for word in words)


def _for_sh(word: str) -> str:
    return f'"{word}"' if set(word).isdisjoint(EXPANDED_BY_SH) else shlex.quote(word)


def _for_windows(word: str) -> str:
    if set(word).isdisjoint(EXPANDED_BY_POWERSHELL):
        # A backslash before the closing quote would escape it, unless it is doubled.
        return '"' + re.sub(r"\\+\Z", r"\g<0>\g<0>", word) + '"'
    # No spelling suits both shells, and PowerShell is the one that Windows opens.
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
