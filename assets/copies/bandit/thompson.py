"""Thompson sampling (1933), with its odds worked out instead of sampled."""

from math import ceil, sqrt

import numpy as np

from arena import Learner


class Thompson(Learner):
    """Pull each arm with the probability that its mean is the least.

    Arm i's posterior is Beta(a, b) = Beta(1 + ones, 1 + zeros), with density f_i and upper tail
    Q_i. Its odds are ∫ f_i Π Q_j du over the other arms j, here a sum over some nodes u. As T
    grows, pseudo-regret meets Lai and Robbins's lower bound, Σ Δ ln T / kl(μ, best μ).
    """

    game = "bandit"

    def start(self):
        K = self.rules.size
        nodes, self.weights = np.polynomial.legendre.leggauss(ceil(5 * sqrt(self.rules.rounds)) + K)
        self.u = (nodes + 1) / 2
        self.a, self.b = np.ones(K), np.ones(K)
        self.log_f = np.zeros((K, len(self.u)))
        self.Q = np.tile(1 - self.u, (K, 1))

    def predict(self, x):
        others = [np.delete(self.Q, i, axis=0).prod(axis=0) for i in range(self.rules.size)]
        odds = np.maximum((np.exp(self.log_f) * others) @ self.weights, 0)
        return odds / odds.sum()

    def update(self, x, y):
        i, cost = y
        u, a, b = self.u, self.a[i], self.b[i]
        shift = np.exp(self.log_f[i]) * u * (1 - u)
        if self.rng.random() < cost:  # a cost between 0 and 1 is rounded at random
            self.Q[i] += shift / a
            self.log_f[i] += np.log(u * (a + b) / a)
            self.a[i] += 1
        else:
            self.Q[i] -= shift / b
            self.log_f[i] += np.log((1 - u) * (a + b) / b)
            self.b[i] += 1
