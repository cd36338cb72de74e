"""Adversaries that set each expert's cost."""

import numpy as np

from arena import Floats, LaneAdversary

from ..parameters import between, one_each, probability
from ..softmin import first


def coin_costs(adversary: LaneAdversary, means: Floats) -> Floats:
    """Independent costs `[lane, expert]` of 0 or 1, with these means."""
    uniform = adversary.rng.random((adversary.rules.size, adversary.lanes)).T
    return (uniform < means).astype(float)


class Contrarian(LaneAdversary):
    """Charge 1 to the most trusted expert, and 0 to the rest.

    Cover (1965). A learner whose choice it can see pays in every round, while some expert pays
    in at most one round of N: regret is at least T (1 - 1/N).

    >>> play_match("follow-the-leader", "contrarian", game="experts", size=5, rounds=100).regret
    80.0
    """

    game = "experts"

    def reveal(self, x: None, shown: Floats) -> Floats:
        most_trusted = shown >= shown.max(axis=1, keepdims=True) - 1e-12
        return first(most_trusted).astype(float)


class Bernoulli(LaneAdversary):
    """Independent costs of 0 or 1, with one expert a little better than the rest.

    Each expert costs 1 with probability `p`, but the last with `p - gap` (or never, if that is
    below 0). With no gap and p = 1/2, any learner's regret approaches sqrt(T ln N / 2) as T and N
    grow, so Hedge's bound cannot be improved (Cesa-Bianchi and colleagues, 1997).

    `means=0.3,0.4,0.9` gives each expert's chance instead, and `shuffle=true` deals the chances
    out afresh in every game.

    >>> play_match("hedge", "bernoulli:gap=0.5", game="experts", rounds=100).best_loss
    0.0
    """

    game = "experts"
    oblivious = True
    iid = True

    def __init__(
        self,
        p: float = 0.5,
        gap: float = 0.1,
        means: tuple[float, ...] | None = None,
        shuffle: bool = False,
    ) -> None:
        self.p = probability("p", p)
        self.gap = probability("gap", gap)
        self.given_means = means and tuple(probability("means", mean) for mean in means)
        self.shuffle = shuffle

    def preferred_options(self) -> dict[str, int]:
        return {"size": len(self.given_means)} if self.given_means else {}

    def start(self) -> None:
        size = self.rules.size
        means = self.given_means or (self.p,) * (size - 1) + (max(0, self.p - self.gap),)
        self.means = self.zeros(size) + one_each("means", means, size)
        if self.shuffle:
            self.means = self.rng.permuted(self.means, axis=1)

    def reveal(self, x: None, shown: Floats) -> Floats:
        return coin_costs(self, self.means)

    def true_means(self) -> Floats:
        return self.means


class Switching(LaneAdversary):
    """Independent costs of 0 or 1, with a best expert that changes halfway.

    Most experts cost 1/2 on average, and the last but one 1/2 - gap. The last costs 1/2 + gap in
    the first half, and 1/2 - 2 gap in the second. A learner that notices can beat them all.

    >>> play_match("fixed-share", "switching:gap=0.25", game="experts", rounds=2000).regret < 0
    True
    """

    game = "experts"
    oblivious = True

    def __init__(self, gap: float = 0.1) -> None:
        self.gap = between("gap", gap, 0, 0.25)

    def start(self) -> None:
        self.means = np.full(self.rules.size, 0.5)
        self.means[-2:] = 0.5 - self.gap
        self.t = 0

    def reveal(self, x: None, shown: Floats) -> Floats:
        early = 2 * self.t < self.rules.rounds
        self.means[-1] = 0.5 + self.gap if early else 0.5 - 2 * self.gap
        self.t += 1
        return coin_costs(self, self.means)


class Alternating(LaneAdversary):
    """Make two experts trade the lead in every round.

    They cost (1/2, 0), then (0, 1), (1, 0), (0, 1) and so on, and any others always cost 1.
    Whoever follows the leader pays in every round, for regret T / 2 (Kalai and Vempala, 2005).

    >>> play_match("follow-the-leader", "alternating", game="experts", rounds=100).regret
    50.0
    """

    game = "experts"
    oblivious = True

    def start(self) -> None:
        self.t = 0

    def reveal(self, x: None, shown: Floats) -> Floats:
        self.t += 1
        pair = (0.5, 0) if self.t == 1 else (1, 0) if self.t % 2 else (0, 1)
        costs = self.zeros(self.rules.size) + 1
        costs[:, :2] = pair[: self.rules.size]
        return costs
