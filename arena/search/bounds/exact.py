"""Checks a learner's bound on every sequence of labels that an exact search plays."""

import numpy as np

from arena.referee.anytime import worst_breach
from arena.referee.match import Totals
from arena.referee.referee import Referee
from arena.rules.arrays import Bools

MEANS = {"mistakes": "expected_loss", "loss": "expected_loss", "sampled_regret": "expected_regret"}
"""For each figure that depends on the draws, its mean. The odds give that without sampling."""


class SequenceCheck:
    """Remembers the sequence that breaks the bound by most, of all that it is shown."""

    def __init__(self) -> None:
        self.worst: Bools | None = None
        self.anytime = False
        """Whether the learner claims its bound after every round."""
        self._excess = 0.0

    def add(self, referee: Referee, sequences: Bools) -> None:
        """Check a batch that has played these sequences `[round, lane]`, or their beginnings."""
        totals = Totals.of(referee)
        if (claim := totals.claim()) is None:
            return
        self.anytime |= claim.anytime
        name = MEANS.get(claim.on, claim.on) if claim.on_average else claim.on
        if (checked := totals.measured(referee.rules.sees).get(name)) is None:
            return
        bound = np.asarray(claim.bound)
        lane = worst_breach(checked, bound, np.asarray(claim.void), totals.rounding)
        if lane is not None and checked[lane] - bound[lane] > self._excess:
            self.worst, self._excess = sequences[:, lane], checked[lane] - bound[lane]
