"""Thompson sampling, the oldest bandit algorithm, with its odds worked out exactly."""

from math import ceil, sqrt

import numpy as np

from arena import Floats, Ints, LaneLearner, Rules

from ..quadrature import gauss_legendre

MOST_ARMS, MOST_ROUNDS = 256, 1_000_000


class Thompson(LaneLearner):
    """Pull each arm with the probability that it is the best, given the costs so far.

    Thompson (1933). An arm's mean has the posterior Beta(1 + ones, 1 + zeros); a cost between 0
    and 1 is rounded at random. It meets the lower bound of Lai and Robbins as T grows, and claims
    no finite bound. It returns the odds and leaves the draw to the referee, since naming a sampled
    arm would show the adversary the coin. It takes up to 256 arms and a million rounds.

    >>> play_match("thompson", "bernoulli:means=0.4,0.6", repeat=50).pseudo_regret < 10
    True
    """

    game = "bandit"
    slowness = 1.5  # This learner is slow, so the worst-case search plays fewer games.

    @classmethod
    def supports(cls, rules: Rules) -> bool:
        return rules.size <= MOST_ARMS and rules.rounds <= MOST_ROUNDS

    def footprint(self, rules: Rules) -> int:
        return 3 * rules.size * (ceil(5 * sqrt(rules.rounds)) + rules.size)

    def start(self) -> None:
        arms = self.rules.size
        u, self.node_weights = gauss_legendre(ceil(5 * sqrt(self.rules.rounds)) + arms)
        self.spread = u * (1 - u)
        self.log_likelihood = np.log([1 - u, u])  # of a cost of 0, and of 1
        self.counts = np.ones((self.lanes, arms, 2))  # 1 + zeros, and 1 + ones
        # Each posterior is kept at the nodes u: its density f, and its upper tail Q.
        self.log_f = np.zeros((self.lanes, arms, len(u)))
        self.tail = np.tile(1 - u, (self.lanes, arms, 1))
        self.hazard = 1 / self.tail  # f / Q
        self.rows = np.arange(self.lanes)

    def predict(self, x: None) -> Floats:
        """Arm i has the least sample with chance ∫ f_i Π Q_j du, over the other arms j."""
        all_above = self.tail.prod(axis=1) * self.node_weights
        odds = (self.hazard @ all_above[:, :, None])[:, :, 0]
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def update(self, x: None, y: tuple[Ints, Floats]) -> None:
        arm, cost = y
        pulled, bit = (self.rows, arm), (self.rng.random(self.lanes) < cost).astype(np.int64)
        own = self.counts[*pulled, bit][:, None]
        total = self.counts[pulled].sum(axis=1, keepdims=True)
        self.counts[*pulled, bit] += 1

        tail = self.tail[pulled]
        tail += self.hazard[pulled] * tail * self.spread * ((2 * bit[:, None] - 1) / own)
        log_f = self.log_f[pulled] + self.log_likelihood[bit] + np.log(total / own)
        self.log_f[pulled] = log_f
        # The floors lie far below rounding error. They keep Q above 0, and exp from slowing down.
        self.tail[pulled] = tail = np.maximum(tail, 1e-20)
        self.hazard[pulled] = np.exp(np.maximum(log_f, -100)) / tail
