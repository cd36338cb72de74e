"""Ticks, names and keys as the plots and the page print them."""

from arena.report.lesson import SEES
from arena.report.text import counted, figure
from arena.results.records import MatchRecord
from arena.rules import text
from arena.rules.traits import Traits


def brief(value: float) -> str:
    """Three digits and no trailing zeros: for ticks and rates, which may be tiny."""
    return f"{value + 0.0:.3g}" if abs(value) < 100 or abs(value) >= 1e7 else figure(value, 0)


def precise(value: float) -> str:
    """Four digits or more, for a figure that may be of any size."""
    return figure(value) if 100 <= abs(value) < 1e12 else f"{value + 0.0:.4g}"


def spoken(key: str) -> str:
    """A JSON key in words."""
    return key.replace("pseudo_", "pseudo-").replace("_", " ")


def printable(name: str, most: int = 200) -> str:
    """A user's text on one line, of a length that fits."""
    line = text.printable(name, mark=" ")
    return line if len(line) <= most else f"{line[: most // 2]}…{line[1 - most // 2 :]}"


def setting(match: MatchRecord, traits: Traits, with_rounds: bool = True) -> str:
    """A match's rules in a line."""
    parts = [match.game, counted(match.repeat, "game")]
    if match.data and match.at_fault:  # the data decides how many games there would have been
        parts.pop()
    elif with_rounds:
        parts[-1] += f" of {counted(match.rounds, 'round')}"
    if match.equilibrium:
        parts.append("in self-play")
    elif traits.randomized or match.sees == "nothing":
        parts.append(f"the adversary {SEES[match.sees]}")
    return ", ".join(parts)
