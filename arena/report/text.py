"""Figures and users' text, made fit to print."""

import unicodedata

from arena.rules.text import counted, figure

__all__ = ["counted", "figure", "listed", "plain"]


def plain(text: str) -> str:
    """Text that cannot steer a terminal: control characters, but for newlines, become escapes."""
    if text.isprintable():
        return text
    return "".join(
        ascii(letter)[1:-1]
        if unicodedata.category(letter) in ("Cc", "Cf", "Cs") and letter not in "\n\t"
        else letter
        for letter in text
    )


def listed(names: list[str], most: int = 4) -> str:
    """Such as "a, b and c", or "a, b, c and 9 more"."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
