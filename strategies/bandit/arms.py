"""The base class of the learners for stochastic bandits, which counts each arm's pulls
and costs.
"""

import numpy as np

from arena import Floats, Ints, LaneLearner


class ArmCounter(LaneLearner):
    """Counts each arm's pulls and adds up its costs; `t` counts the rounds played."""

    game = "bandit"

    def start(self) -> None:
        self.costs = self.zeros(self.rules.size)
        self.pulls = self.zeros(self.rules.size)
        self.rows = np.arange(self.lanes)
        self.t = 0

    def update(self, x: None, y: tuple[Ints, Floats]) -> None:
        arm, cost = y
        self.costs[self.rows, arm] += cost
        self.pulls[self.rows, arm] += 1
        self.t += 1

    def mean_costs(self) -> Floats:
        """Return each arm's mean cost, or 0 if unpulled. A running average would spoil ties."""
        return np.asarray(self.costs / np.maximum(self.pulls, 1))

    def pull(self, arm: Ints | int) -> Floats:
        """Return the odds that pull this arm for sure."""
        odds = self.zeros(self.rules.size)
        odds[self.rows, arm] = 1
        return odds
