"""The one picture of the whole idea: T/2, against √T, against log N."""

from dataclasses import dataclass
from math import log, log2, sqrt

import numpy as np

from arena.report.charts import Frame
from arena.report.text import figure
from arena.results.records import Results


@dataclass(frozen=True)
class Law:
    """How regret grows in one setting, and where the chart writes so."""

    formula: str
    setting: str
    points: str
    across: float
    down: float


@dataclass(frozen=True)
class Overview:
    frame: Frame
    laws: list[Law]

    @classmethod
    def of(cls, results: Results) -> "Overview | None":
        """None unless the tournament has the impossibility and both of its escapes."""
        coins = [d for d in results.divisions if d.traits.randomized and d.traits.counts_mistakes]
        seen = next((d for d in coins if d.sees == "draw" and not d.realizable), None)
        hidden = next((d for d in coins if d.sees != "draw" and not d.realizable), None)
        truthful = next((d for d in coins if d.realizable), None)
        if not (seen and hidden and truthful) or min(hidden.size, truthful.size) < 2:
            return None
        rounds, halvings = float(hidden.rounds), log2(truthful.size)
        root = sqrt(rounds * log(hidden.size) / 2)
        frame = Frame(rounds, 0, 2.2 * max(root, halvings))
        t = np.linspace(0, 1, 100) ** 2 * rounds  # closer together where the curves bend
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
