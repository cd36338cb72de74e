"""Context-tree weighting, which predicts labels as a compressor predicts bits."""

import numpy as np

from arena import Floats, Ints, Rules

from ..parameters import between
from .contexts import LONGEST_CONTEXT, Contexts
from .hedged import HedgedForecaster


class ContextTree(HedgedForecaster):
    """Forecast by weighing every tree of contexts at once, and hedge the likelier label.

    Context-tree weighting (Willems, Shtarkov and Tjalkens, 1995). Each context mixes its own
    estimate with that of the longer contexts, by how well each has predicted there. Its theorem is
    about log loss; the hedge adds regret of at most sqrt(t ln(500 N)).

    >>> play_match("context-tree", "alternating", rounds=1000).expected_loss < 5
    True
    """

    def __init__(self, depth: int = 6) -> None:
        self.depth = between("depth", depth, 0, LONGEST_CONTEXT)

    def footprint(self, rules: Rules) -> int:
        return 6 << self.depth

    def start(self) -> None:
        super().start()
        self.contexts = Contexts(self.lanes, range(self.depth + 1))
        # ln(the chance that a context's own estimate gave its labels / that its children gave)
        self.evidence = np.zeros_like(self.contexts.ones)

    def forecast(self) -> Floats:
        zeros, ones = self.contexts.counts()
        self.own = (ones + 0.5) / (zeros + ones + 1)  # Krichevsky and Trofimov's estimate
        trust = 0.5 + np.tanh(self.evidence[self.contexts.cells] / 2) / 2
        self.mixed = self.own.copy(order="K")
        for k in reversed(range(self.depth)):
            longer = self.mixed[:, k + 1]
            self.mixed[:, k] = longer + trust[:, k] * (self.own[:, k] - longer)
        return self.mixed[:, 0]

    def learn(self, y: Ints) -> None:
        other = 1 - y[:, None]  # |other - q| is the chance that the forecast q gave to y
        ratio = np.abs(other - self.own[:, :-1]) / np.abs(other - self.mixed[:, 1:])
        self.evidence[self.contexts.cells[:, :-1]] += np.log(ratio)
        self.contexts.add(y)
