"""Writes ticks, names and keys as the plots and the page print them."""

from arena.report.lesson import SEES
from arena.results.records import MatchRecord
from arena.rules import text
from arena.rules.text import counted, figure
from arena.rules.traits import Traits


def brief(value: float) -> str:
    """Write three digits and no trailing zeros, which suits ticks and rates that may be tiny.

    >>> brief(0.000125), brief(2.5), brief(12000.4)
    ('0.000125', '2.5', '12,000')
    """
    return f"{value + 0.0:.3g}" if abs(value) < 100 or abs(value) >= 1e7 else figure(value, 0)


def precise(value: float) -> str:
    """Write a figure of any size with four digits or more.

    >>> precise(0.123456), precise(1234.567)
    ('0.1235', '1,234.57')
    """
    return figure(value) if 100 <= abs(value) < 1e12 else f"{value + 0.0:.4g}"


def spoken(key: str) -> str:
    """Write a JSON key as words.

    >>> spoken("expected_loss"), spoken("pseudo_regret")
    ('expected loss', 'pseudo-regret')
    """
    return key.replace("pseudo_", "pseudo-").replace("_", " ")


def printable(name: str, most: int = 200) -> str:
    """Put a user's text on one line, and cut out its middle if it is longer than `most`."""
    line = text.printable(name, mark=" ")
    return line if len(line) <= most else f"{line[: most // 2]}…{line[1 - most // 2 :]}"


def setting(match: MatchRecord, traits: Traits, with_rounds: bool = True) -> str:
    """Describe a match's rules in one line."""
    parts = [match.game, counted(match.repeat, "game")]
    if match.data and match.at_fault:  # The data decides how many games there would have been.
        parts.pop()
    elif with_rounds:
        parts[-1] += f" of {counted(match.rounds, 'round')}"
    if match.equilibrium:
        parts.append("in self-play")
    elif traits.randomized or match.sees == "nothing":
        parts.append(f"the adversary {SEES[match.sees]}")
    return ", ".join(parts)
