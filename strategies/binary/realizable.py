"""Adversaries whose labels always fit some hypothesis, and that never look at the learner."""

import numpy as np

from arena import Floats, Ints, LaneAdversary, Rules


class _Truthful(LaneAdversary):
    """The base of adversaries that need a class of hypotheses and realizable rules."""

    oblivious = True

    @classmethod
    def supports(cls, rules: Rules) -> bool:
        return rules.realizable and rules.hypotheses is not None


class Target(_Truthful):
    """Pick a hypothesis in secret, and label random points by it.

    The world of PAC learning (Valiant, 1984), where even Consistent soon stops erring.

    >>> play_match("halving", "target", hypotheses="thresholds:63", realizable=True).best_loss
    0.0
    """

    def start(self) -> None:
        self.target = self.rng.integers(self.rules.size, size=self.lanes)

    def reveal(self, x: Ints, shown: Floats) -> Ints:
        return x[np.arange(self.lanes), self.target]


class OneByOne(_Truthful):
    """Refute the first surviving hypothesis, and as few others as possible.

    On thresholds and on singletons it sweeps the points upward, labelling each 0. Hypotheses
    then fall one at a time, and Consistent makes all the N - 1 mistakes that its bound allows.

    >>> play_match("consistent", "one-by-one", hypotheses="singletons:9", realizable=True).mistakes
    9.0
    """

    def start(self) -> None:
        assert self.rules.hypotheses is not None
        self.table = self.rules.hypotheses
        self.alive = np.arange(self.rules.size)  # every lane gets the same game
        self.ones = self.table.sum(axis=0)  # at each point, among the survivors
        self.t = 0

    def instance(self) -> Ints:
        answers = self.table[self.alive[0]]
        allies = np.where(answers, self.ones, len(self.alive) - self.ones)
        point = int(allies.argmin())
        if allies[point] < len(self.alive):
            self.label = 1 - answers[point]
            refuted = self.table[self.alive, point] != self.label
            self.ones -= self.table[self.alive[refuted]].sum(axis=0)
            self.alive = self.alive[~refuted]
        else:  # the survivors agree everywhere
            point = self.t % len(answers)
            self.label = answers[point]
        self.t += 1
        return np.full(self.lanes, point)

    def reveal(self, x: Ints, shown: Floats) -> Ints:
        return np.full(self.lanes, self.label)
