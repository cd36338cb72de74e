"""Follow the Perturbed Leader, which adds noise to every expert's total before it chooses."""

from math import ceil, sqrt

import numpy as np

from arena import Floats, Guarantee, LaneLearner

from ..parameters import positive
from ..quadrature import gauss_legendre
from .comparator import against_best_expert


class PerturbedLeader(LaneLearner):
    """Give each expert a random head start, afresh in every round, and follow the leader.

    Hannan (1957); Kalai and Vempala (2005). The head starts are exponential with mean 1 / eta.
    Regret is at most (H_N - 1) / eta + eta T, where H_N = 1 + 1/2 + ... + 1/N; the default rate
    makes that 2 sqrt(T (H_N - 1)). It returns each expert's chance of leading, and leaves the
    draw to the referee: to name the perturbed leader would be to show the adversary the coin.

    >>> round(play_match("perturbed-leader", "contrarian", rounds=100).regret, 2)
    1.71
    """

    game = "experts"
    counts_only = True

    def __init__(self, eta: float | None = None) -> None:
        self.given_eta = positive("eta", eta)

    def start(self) -> None:
        self.noise = sum(1 / i for i in range(2, self.rules.size + 1))  # H_N - 1
        self.eta = self.given_eta or sqrt(self.noise / self.rules.rounds) or 1.0
        self.losses = self.zeros(self.rules.size)
        self.t = 0

    def predict(self, x: None) -> Floats:
        return chances_to_lead(self.eta * self.losses)

    def update(self, x: None, y: Floats) -> None:
        self.losses += y
        self.t += 1

    def guarantee(self) -> Guarantee:
        return against_best_expert(self.rules, self.noise / self.eta + self.eta * self.t)


def chances_to_lead(scaled_losses: Floats) -> Floats:
    """Each expert's chance of the least scaled loss, once standard exponentials are taken off.

    With a_i = exp(least loss - loss_i), it is a_i times the integral, over u from 0 to 1, of the
    product of 1 - a_j u over the other experts j.
    """
    a = np.exp(scaled_losses.min(axis=-1, keepdims=True) - scaled_losses)
    chances: Floats = np.zeros_like(a)
    # N / 2 + 1 nodes are exact for the polynomial, and 3 sqrt(N) already leave only rounding.
    experts = a.shape[-1]
    nodes, weights = gauss_legendre(min(experts // 2 + 1, ceil(3 * sqrt(experts))))
    for u, weight in zip(nodes.tolist(), weights.tolist(), strict=True):
        factors = 1 - a * u
        chances += weight * factors.prod(axis=-1, keepdims=True) / factors
    chances *= a
    chances /= chances.sum(axis=-1, keepdims=True)
    return chances
