"""Chooses the curves, and their bounds, that both the plots and the HTML page draw."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from arena.results.leaderboard import counted_matches, worst_match
from arena.results.records import Division, MatchRecord, PlayedMatch
from arena.rules.arrays import Floats, exceeds
from arena.rules.traits import Traits

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#332288", "#882255")
"""Okabe and Ito's colours without yellow and black, and two of Paul Tol's: colour-blind-safe."""
HEADROOM = 4
"""A bound more than this many times above the curves would flatten them, so it is left off."""


@dataclass(frozen=True, eq=False)
class Trace:
    """One match's ranking figure over time, from zero at round 0.

    `margin` is half the width of the 95% band, and `bound` is a bound on the final value.
    """

    record: MatchRecord
    rounds: Floats
    values: Floats
    margin: Floats
    bound: float | None

    @property
    def last(self) -> float:
        """The value after the last round."""
        return float(self.values[-1])


def shows_half(traits: Traits, realizable: bool) -> bool:
    """Return whether a chart should draw T/2, the regret that a visible draw costs in this game."""
    return traits.randomized and traits.counts_mistakes and traits.has_regret and not realizable


def bound_of(record: MatchRecord, figure: str) -> float | None:
    """Return a match's bound, if it is not void and limits this figure or one of equal value."""
    if record.bound_on is None or record.verdict == "void":
        return None
    limited, drawn = getattr(record, record.bound_on), getattr(record, figure)
    if drawn is None or exceeds(limited, drawn) or exceeds(drawn, limited):
        return None
    return record.bound


def trace_of(played: PlayedMatch) -> Trace | None:
    """Return the curve of the figure that ranks, or None if the match kept no curves."""
    if (curves := played.curves) is None:
        return None
    measure = played.traits.ranked_by
    values = curves.loss if curves.regret is None or measure != "regret" else curves.regret
    rounds, values, margin = (
        np.concatenate([[0.0], series], dtype=np.float64)
        for series in (curves.rounds, values, curves.margin)
    )
    bound = bound_of(played.record, measure)
    return Trace(played.record, rounds, values, margin, bound)


def worst_traces(division: Division, played: Sequence[PlayedMatch]) -> list[Trace]:
    """Return the curve of each ranked learner's worst match, in the order of the leaderboard."""
    finished: dict[str, dict[str, tuple[MatchRecord, PlayedMatch]]] = defaultdict(dict)
    opponents = {match.adversary for match in counted_matches(division.matches)}
    for match, kept in zip(division.matches, played, strict=True):
        if match.status == "ok" and match.adversary in opponents:
            finished[match.learner][match.adversary] = match, kept
    traces = []
    for row in division.learners:
        if row.worst_adversary is not None:
            own = finished[row.name]
            worst = worst_match([match for match, _ in own.values()], division.traits.ranked_by)
            curves = own[worst.adversary][1].curves
            traces.append(trace_of(PlayedMatch(worst, curves, traits=division.traits)))
    return [trace for trace in traces if trace]


def featured(traces: Sequence[Trace], most: int) -> list[Trace]:
    """Choose at most `most` curves: the leaders, and a spread of the rest down to the last."""
    if len(traces) <= most:
        return list(traces)
    leaders = most // 2
    rest = np.linspace(leaders, len(traces) - 1, most - leaders).round().astype(int)
    return [*traces[:leaders], *(traces[i] for i in rest)]


def extent(traces: Sequence[Trace]) -> tuple[float, float]:
    """Return the range that holds zero, the curves, their bands, and the bounds that are near."""
    low = min(float((trace.values - trace.margin).min()) for trace in traces)
    high = max(float((trace.values + trace.margin).max()) for trace in traces)
    reach = HEADROOM * max(high - low, 1.0)
    bounds = [t.bound for t in traces if t.bound is not None and abs(t.bound) <= reach]
    low, high = min([low, *bounds]), max([high, *bounds])
    return low, high if exceeds(high, low) else low + 1.0
