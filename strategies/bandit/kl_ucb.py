"""KL-UCB, which is optimistic with the tightest confidence bounds that coin tosses allow."""

from math import log, sqrt

import numpy as np

from arena import Floats, Guarantee

from .arms import ArmCounter


def log_f(t: int) -> float:
    """ln f(t), for f(t) = 1 + t (ln t)²: how surprising a mean may be in round t."""
    return log(1 + t * log(t) ** 2)


def kl_index(mean: Floats, pulls: Floats, t: int) -> Floats:
    """The least q with pulls · kl(mean, q) ≤ ln f(t).

    kl(m, q) is the relative entropy of two coins. It is convex in ln q, so Newton's method climbs
    to the answer from below, and takes a tenth of the steps of bisection.
    """
    m, allowed = np.maximum(mean, 1e-100), log_f(t) / pulls
    entropy = -m * np.log(m) - (1 - m) * np.log(np.maximum(1 - m, 1e-100))
    # Two lower bounds to start from: the first drops a term of kl, the second is Pinsker's.
    q = np.maximum(np.exp(-(allowed + entropy) / m), m - np.sqrt(allowed / 2))
    vanishes = q < 1e-200
    q[vanishes] = 1e-200
    for _ in range(50):
        kl = -entropy - m * np.log(q) - (1 - m) * np.log1p(-q)
        step = np.where(vanishes, 0, (kl - allowed) * (1 - q) / (m - q))
        q *= np.exp(step)
        if step.max() < 1e-9:
            break
    return np.where(vanishes, 0, q)


class KlUcb(ArmCounter):
    """Pull the arm whose mean could be the lowest, as relative entropy measures it.

    Garivier and Cappé (2011). On i.i.d. costs, with A = 2 ln(1 + T (ln T)²) + 41, an arm that is
    worse by Δ adds at most A / Δ to pseudo-regret, which is at most sqrt((K − 1) T A) whatever the
    gaps. As T grows it meets the lower bound of Lai and Robbins.

    >>> names = "kl-ucb", "ucb1"
    >>> kl, ucb = (play_match(name, "bernoulli:means=0.05,0.2", repeat=20) for name in names)
    >>> kl.regret < ucb.regret / 2
    True
    """

    def predict(self, x: None) -> Floats:
        if self.t < self.rules.size:
            return self.pull(self.t)
        return self.pull(kl_index(self.mean_costs(), self.pulls, self.t + 1).argmin(axis=1))

    def guarantee(self) -> Guarantee:
        bound = sqrt((self.rules.size - 1) * self.t * (2 * log_f(max(1, self.t)) + 41))
        return Guarantee(bound, on="pseudo_regret", on_average=True, needs_iid=True)
