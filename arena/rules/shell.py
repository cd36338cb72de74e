"""Commands that the arena prints for a person to paste."""

import re
import shlex
import sys
from collections.abc import Iterable

BARE = re.compile(r"-[\w-]*|[\w./+][\w./+:=@-]*")
"""No shell changes such a word. PowerShell would split one like -a.b, and takes a,b for a list."""
EXPANDED_BY_POWERSHELL = '$`"“”„'
EXPANDED_BY_SH = '$`"\\!'
"""These keep their meaning between double quotes."""


def command_line(words: Iterable[str], platform: str = sys.platform) -> str:
    """The words as one line, which is the same for sh, PowerShell and cmd wherever it can be.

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
