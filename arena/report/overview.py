"""The picture of Cover's impossibility and its two escapes: regret of T/2, √T and log N."""

from dataclasses import dataclass
from math import log, log2, sqrt

import numpy as np

from arena.report.charts import Frame
from arena.results.records import Division, Results
from arena.rules.text import figure


def three_settings(results: Results) -> tuple[Division, Division, Division] | None:
    """Return the divisions with the coin seen, with the coin hidden, and with truthful labels.

    Returns None unless the tournament has all three.
    """
    coins = [d for d in results.divisions if d.traits.randomized and d.traits.counts_mistakes]
    seen = next((d for d in coins if d.sees == "draw" and not d.realizable), None)
    hidden = next((d for d in coins if d.sees != "draw" and not d.realizable), None)
    truthful = next((d for d in coins if d.realizable), None)
    if not (seen and hidden and truthful) or min(hidden.size, truthful.size) < 2:
        return None
    return seen, hidden, truthful


@dataclass(frozen=True)
class Law:
    """One curve of the chart, which shows how regret grows in one setting.

    Attributes:
        formula: The label that is written beside the curve.
        setting: The curve's line in the legend.
        points: The points of an SVG polyline.
        across: The label's place from the left, in percent.
        down: The label's place from the top, in percent.
    """

    formula: str
    setting: str
    points: str
    across: float
    down: float


@dataclass(frozen=True)
class Overview:
    """The chart that opens the page of a tournament with all three settings."""

    frame: Frame
    laws: list[Law]

    @classmethod
    def of(cls, results: Results) -> "Overview | None":
        """Lay out the chart, or return None if the tournament lacks one of the settings."""
        settings = three_settings(results)
        if settings is None:
            return None
        _, hidden, truthful = settings
        rounds, halvings = float(hidden.rounds), log2(truthful.size)
        root = sqrt(rounds * log(hidden.size) / 2)
        frame = Frame(rounds, 0, 2.2 * max(root, halvings))
        t = np.linspace(0, 1, 100) ** 2 * rounds  # The points are closer where the curves bend.
        steep = np.array([0, min(rounds, 2 * frame.high)])
        at = 0.7 * steep[-1]
        return cls(
            frame,
            [
                Law(
                    "T/2",
                    f"The adversary sees the move: {figure(rounds / 2)} by the last round",
                    frame.points(steep, steep / 2),
                    frame.across(1.1 * at),
                    frame.down(at / 2),
                ),
                Law(
                    "√T",
                    f"A hidden coin: at most √(T ln N / 2), or {figure(root)} "
                    f"with {hidden.size} to choose from",
                    frame.points(t, root * np.sqrt(t / rounds)),
                    88,
                    frame.down(root),
                ),
                Law(
                    "log N",
                    f"Truthful labels: at most log₂ N for ever, or {figure(halvings)} "
                    f"with {truthful.size} to choose from",
                    frame.points(t, np.minimum(t, halvings)),
                    80,
                    frame.down(halvings),
                ),
            ],
        )
