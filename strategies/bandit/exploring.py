"""Learners that explore on a fixed schedule, whatever they have seen."""

from itertools import count
from math import log, sqrt

from arena import Floats, Guarantee, Ints

from ..parameters import at_least, probability
from .arms import ArmCounter


class ExploreThenCommit(ArmCounter):
    """Try each arm m times, and then stay for ever with the one that has cost least.

    Robbins (1952). On i.i.d. costs, pseudo-regret is at most m (K − 1) + T sqrt(ln K / (2m)),
    whatever the gaps. The default m is (T / K)^(2/3), rounded up, so that grows as T^(2/3).

    >>> play_match("explore-then-commit:m=10", "bernoulli:means=1,0", rounds=100).regret
    10.0
    """

    def __init__(self, m: int | None = None) -> None:
        self.given_m = at_least("m", m, 1)

    def start(self) -> None:
        super().start()
        arms, rounds = self.rules.size, self.rules.rounds
        self.m = self.given_m or next(m for m in count(1) if m**3 * arms**2 >= rounds**2)
        self.choice: Ints | None = None

    def predict(self, x: None) -> Floats:
        if self.t < self.m * self.rules.size:
            return self.pull(self.t % self.rules.size)
        if self.choice is None:
            self.choice = self.mean_costs().argmin(axis=1)
        return self.pull(self.choice)

    def guarantee(self) -> Guarantee:
        arms = self.rules.size
        bound = self.m * (arms - 1) + self.t * sqrt(log(arms) / (2 * self.m))
        return Guarantee(bound, on="pseudo_regret", on_average=True, needs_iid=True)


class EpsilonGreedy(ArmCounter):
    """Pull the arm that has cost least on average, but with chance epsilon any arm.

    Sutton and Barto (1998). A constant `epsilon` has linear regret. The default falls as
    (K / t)^(1/3), which on i.i.d. costs gives regret of order T^(2/3), up to logarithms; no
    constant is claimed.

    >>> match = play_match("epsilon-greedy:epsilon=0.2", "bernoulli:means=0,1", rounds=100)
    >>> round(match.regret, 6)
    10.0
    """

    def __init__(self, epsilon: float | None = None) -> None:
        self.epsilon = probability("epsilon", epsilon)

    def predict(self, x: None) -> Floats:
        arms, epsilon = self.rules.size, self.epsilon
        if epsilon is None:
            epsilon = min(1, (arms / (self.t + 1)) ** (1 / 3))
        return epsilon / arms + (1 - epsilon) * self.pull(self.mean_costs().argmin(axis=1))
