"""Makes users' text safe for a terminal, and joins names into a phrase."""

import unicodedata


def plain(text: str) -> str:
    r"""Escape every control character but newlines and tabs, so that text cannot steer a terminal.

    >>> print(plain("a\x1b[2J"))
    a\x1b[2J
    """
    if text.isprintable():
        return text
    return "".join(
        ascii(letter)[1:-1]
        if unicodedata.category(letter) in ("Cc", "Cf", "Cs") and letter not in "\n\t"
        else letter
        for letter in text
    )


def listed(names: list[str], most: int = 4) -> str:
    """Join names into a phrase of at most `most` parts.

    >>> listed(["a", "b", "c"]), listed(["a", "b", "c", "d"], most=3)
    ('a, b and c', 'a, b and 2 more')
    """
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
