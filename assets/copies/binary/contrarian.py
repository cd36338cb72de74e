"""The contrarian, an adversary for the binary game. Edit it, and test it with `arena check`."""

import numpy as np

from arena import Adversary


class Contrarian(Adversary):
    """Reveal the label that the learner thinks less likely.

    Theorem (Cover, 1965). A learner that does not randomize errs in every round. Of two
    hypotheses that disagree, one is right at least half of the time, so regret is at least T / 2.
    """

    game = "binary"

    def instance(self):
        """Choose a point on which the hypotheses disagree."""
        table = self.rules.hypotheses  # table[h, point] is what hypothesis h says there.
        if table is None:  # There are no points, and the adversary makes up the advice.
            advice = self.rng.integers(2, size=self.rules.size)
            advice[-1] = 1 - advice[0]
            return advice
        ones = table.sum(axis=0)
        minority = np.minimum(ones, len(table) - ones)
        if self.rules.realizable and minority.any():  # A label is settled once shown, so move on.
            return self.rng.choice(np.flatnonzero(minority))
        return minority.argmax()

    def reveal(self, x, shown):
        # shown is the learner's probability of a 1. Even odds get a 0, however they were rounded.
        return 1 if shown < 0.5 - 1e-12 else 0
