"""Ticks, names and keys as the plots and the page print them."""

from arena.report.lesson import SEES
from arena.report.text import counted, figure
from arena.results.records import MatchRecord
from arena.rules.games import GAMES


def brief(value: float) -> str:
    """Three digits and no trailing zeros: for ticks and rates, which may be tiny."""
    return f"{value + 0.0:.3g}" if abs(value) < 100 or abs(value) >= 1e7 else figure(value, 0)


def spoken(key: str) -> str:
    """A JSON key in words."""
    return key.replace("pseudo_", "pseudo-").replace("_", " ")


def printable(name: str, most: int = 200) -> str:
    """A user's text on one line, of a length that fits."""
    text = "".join(character if character.isprintable() else " " for character in name)
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"


def setting(match: MatchRecord, with_rounds: bool = True) -> str:
    """A match's rules in a line."""
    games = counted(match.repeat, "game") + f" of {counted(match.rounds, 'round')}" * with_rounds
    sees = [f"the adversary {SEES[match.sees]}"] * GAMES[match.game].randomized
    return ", ".join([match.game, games, *sees])
