"""The exact solution of the game against the two constants."""

from math import isqrt

import numpy as np

from arena import Floats, Guarantee, Ints, LaneLearner, Rules


class Minimax(LaneLearner):
    """Predict 1 with the chance that ones win the final count, if the rest are coin flips.

    Cover (1965). Every sequence of T labels gives it the same regret, the value of the game:
    half the mean distance of a T-step random walk from its start, about sqrt(T / 2 pi). No
    learner can promise less. It needs the horizon, and plays only against the two constants.

    >>> play_match("minimax", "contrarian", rounds=4).regret
    0.75
    """

    counts_only = True

    @classmethod
    def supports(cls, rules: Rules) -> bool:
        return rules.constants

    def start(self) -> None:
        self.lead = np.zeros(self.lanes, dtype=np.int64)  # ones less zeros
        self.flips = self.rules.rounds - 1  # the rounds after this one
        self.value = self.rules.rounds / 2 * float(random_walk(self.flips).max())

    def predict(self, x: Ints) -> Floats:
        # A tie counts as half a win, so going from a lead of d to d + 1 wins half of the walks
        # that end at -d, and half of those that end at -d - 1.
        ends = random_walk(self.flips)
        edge = np.zeros(len(ends))
        np.cumsum((ends[:-1] + ends[1:]) / 2, out=edge[1:])
        edge /= 2 * edge[-1]  # so that a lead out of reach is a certainty, in spite of rounding
        return np.asarray(0.5 + np.sign(self.lead) * edge.take(np.abs(self.lead), mode="clip"))

    def update(self, x: Ints, y: Ints) -> None:
        self.lead += 2 * y - 1
        self.flips -= 1

    def guarantee(self) -> Guarantee:
        return Guarantee(self.value)


def random_walk(steps: int) -> Floats:
    """The chance that so many steps of ±1 end at 0, 1, 2 and so on; the last entry is 0.

    Ends beyond nine standard deviations are left out: together they weigh less than rounding.

    >>> random_walk(2).tolist()
    [0.5, 0.0, 0.25, 0.0]
    """
    reach = min(steps, isqrt(81 * steps))
    ends = np.arange(steps % 2, reach + 1, 2)
    ratios = (steps - ends + 2) / np.maximum(steps + ends, 1)  # of an end's chance to the last's
    chances = np.zeros(reach + 2)
    chances[ends] = ratios.cumprod()
    return np.asarray(chances / (2 * chances.sum() - chances[0]))
