"""Adversaries that choose labels with no regard for any hypothesis."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from arena import Floats, Ints, LaneAdversary

from ..parameters import at_least, probability


class Contrarian(LaneAdversary):
    """Reveal the label that the learner thinks less likely.

    Cover (1965). If it sees the draw, or the learner does not randomize, every prediction is
    wrong. Of two hypotheses that disagree, one is right at least half of the time, so regret is
    at least T / 2. Even odds get a 0.

    >>> play_match("hedge", "contrarian", sees="draw", rounds=100).mistakes
    100.0
    """

    def start(self) -> None:
        if (table := self.rules.hypotheses) is not None:
            ones = table.sum(axis=0)
            minority = np.minimum(ones, len(table) - ones)
            self.disputed = np.flatnonzero(minority >= min(1, minority.max()))
            self.most_disputed = np.full(self.lanes, minority.argmax())

    def instance(self) -> Any:
        if self.rules.hypotheses is None:
            advice = super().instance()
            advice[:, -1] = 1 - advice[:, 0]
            return advice
        if self.rules.realizable:  # a point's label is settled once shown, so keep moving
            return self.disputed[self.rng.integers(len(self.disputed), size=self.lanes)]
        return self.most_disputed

    def reveal(self, x: Ints, shown: Floats) -> NDArray[np.bool_]:
        return shown < 0.5 - 1e-12  # rounding must not break a tie


class Bernoulli(LaneAdversary):
    """Toss a coin that gives 1 with probability p.

    A fair coin is an optimal adversary: against the two constants it gives every learner the
    same mean regret, the value of the game (Cover, 1965). So it cannot tell learners apart.

    >>> play_match("follow-the-leader", "bernoulli:p=1", rounds=100).mistakes
    1.0
    """

    oblivious = True
    iid = True

    def __init__(self, p: float = 0.5) -> None:
        self.p = probability("p", p)

    def reveal(self, x: Ints, shown: Floats) -> NDArray[np.bool_]:
        return self.rng.random(self.lanes) < self.p


class Alternating(LaneAdversary):
    """Reveal 1, 0, 1, 0 and so on.

    The two constants trade the lead in every round, so whoever follows the leader is always
    wrong, though this adversary never looks at the learner.

    >>> play_match("follow-the-leader", "alternating", sees="nothing", rounds=100).mistakes
    100.0
    """

    oblivious = True

    def start(self) -> None:
        self.t = 0

    def reveal(self, x: Ints, shown: Floats) -> Ints:
        self.t += 1
        return np.full(self.lanes, self.t % 2)


class Switching(LaneAdversary):
    """Toss a biased coin, and reverse its bias halfway.

    The coin gives 1 with probability p at first, and `switches` reversals cut the game into equal
    parts. A learner that notices can beat both constants (Herbster and Warmuth, 1998).

    >>> play_match("follow-the-leader", "switching:p=1", rounds=100).mistakes
    51.0
    """

    oblivious = True

    def __init__(self, p: float = 0.8, switches: int = 1) -> None:
        self.p = probability("p", p)
        self.switches = at_least("switches", switches, 0)

    def start(self) -> None:
        self.t = 0

    def reveal(self, x: Ints, shown: Floats) -> NDArray[np.bool_]:
        part = self.t * (self.switches + 1) // self.rules.rounds
        self.t += 1
        return self.rng.random(self.lanes) < (1 - self.p if part % 2 else self.p)
