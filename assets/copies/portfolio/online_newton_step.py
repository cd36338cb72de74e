"""Online Newton Step (Agarwal, Hazan, Kale and Schapire, 2006)."""

from math import log

import numpy as np

from arena import Guarantee, Learner, minimize_on_simplex


class OnlineNewtonStep(Learner):
    """Play the portfolio that minimizes wᵀAw / 2 − b·w.

    With g = y / (w·y), A = I + Σ g gᵀ and b = (1 + 1/β) Σ g. If no price relative is below r times
    its round's largest, β = r keeps regret at most β / 2 + d ln(1 + T / r²) / (2β).
    """

    game = "portfolio"

    def start(self):
        d = self.rules.size
        self.beta = self.r = self.rules.options["floor"]
        self.A, self.b = np.eye(d), np.zeros(d)
        self.w = np.full(d, 1 / d)

    def predict(self, x):
        self.w = minimize_on_simplex(self.A, self.b, start=self.w)
        return self.w

    def update(self, x, y):
        g = y / (self.w @ y)
        self.A += np.outer(g, g)
        self.b += (1 + 1 / self.beta) * g

    def guarantee(self):
        d, T = self.rules.size, self.rules.rounds
        return Guarantee(self.beta / 2 + d * log(1 + T / self.r**2) / (2 * self.beta))
