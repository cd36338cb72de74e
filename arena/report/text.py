"""Figures and users' text, made fit to print."""

import unicodedata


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


def figure(value: float | None, places: int = 2) -> str:
    """A score: whole when it is whole, and otherwise to so many places."""
    if value is None:
        return "–"
    if abs(value) >= 1e12:
        return f"{value:.3e}"
    if abs(value - round(value)) < 1e-9:
        return f"{round(value):,}"
    return f"{value:,.{places}f}"


def counted(number: float, noun: str, plural: str = "") -> str:
    return f"{figure(number, 1)} {noun if number == 1 else plural or noun + 's'}"


def listed(names: list[str], most: int = 4) -> str:
    """Such as "a, b and c", or "a, b, c and 9 more"."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
