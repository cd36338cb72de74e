"""The mind reader, which guesses the moves of people who try to be random."""

from typing import ClassVar

import numpy as np

from arena import Floats, Ints

from ..softmin import softmin
from .hedged import HedgedForecaster

# A cue is the product of the moves (as ±1) so many rounds ago. A positive weight on (1,) is a
# habit of repeating the last move; on (1, 2, 3), of changing when one changed two rounds ago.
CUES = (
    (), (1,), (2,), (3,), (4,), (5,), (6,), (7,), (8,),
    (1, 2, 3), (1, 2, 4), (1, 3, 4), (2, 3, 4), (1, 4, 5), (1, 5, 6),
)  # fmt: skip
MOODS = 3
"""The first few cues come a second time, scaled by how well each has done just lately."""
MOOD_MEMORY = 0.85

# What people are like: a row for each cue and mood. A person's weight is the first column, plus
# the second times a standard normal number, plus the others times traits: standard normal numbers
# that all of that person's weights share. benchmarks/mind_reader.py fits this table to 172 people
# recorded by Appelhoff, Sauer and Gill (2018, doi:10.17605/OSF.IO/CJ2DR) and by Biesaga and
# colleagues (doi:10.1111/cogs.13072).
PEOPLE = np.array([
    [-0.04,  0.23, -0.02,  0.01, -0.02,  0.02],
    [-0.05,  0.20,  0.30,  0.11,  0.25, -0.07],
    [ 0.13,  0.17,  0.31, -0.03, -0.02,  0.11],
    [-0.15,  0.11,  0.08, -0.09,  0.01, -0.02],
    [-0.04,  0.10,  0.07, -0.08, -0.01,  0.01],
    [-0.05,  0.10,  0.05, -0.05, -0.02, -0.04],
    [-0.02,  0.09,  0.03, -0.03, -0.04, -0.03],
    [-0.03,  0.09,  0.04, -0.05, -0.03, -0.01],
    [ 0.00,  0.09,  0.01, -0.01, -0.03, -0.04],
    [ 0.07,  0.10,  0.08,  0.10, -0.08,  0.00],
    [ 0.02,  0.11, -0.04,  0.01, -0.01, -0.01],
    [ 0.05,  0.11,  0.06,  0.02, -0.02,  0.02],
    [-0.05,  0.10,  0.00,  0.01, -0.01, -0.03],
    [ 0.04,  0.11,  0.06,  0.05, -0.04, -0.03],
    [ 0.04,  0.10,  0.05,  0.02, -0.03, -0.01],
    [-0.04,  0.32,  0.11, -0.06, -0.02,  0.03],
    [ 0.25,  0.33,  0.15, -0.04, -0.05, -0.01],
    [ 0.19,  0.35,  0.12,  0.14,  0.01, -0.04],
])  # fmt: skip
ECCENTRICS = np.array([[0, 0.7]] * len(PEOPLE))
"""The same for the one player in twenty who is like nobody else, and may just type a cycle."""


class Habits:
    """Bayesian logistic regression of a person's next move on the cues.

    The belief about each lane's weights is a Gaussian, updated as in an extended Kalman filter.
    Since habits go together, a few moves tell something about all of them.
    """

    def __init__(self, lanes: int, people: Floats) -> None:
        typical, spread, traits = people[:, 0], people[:, 1], people[:, 2:]
        self.mean = np.tile(typical, (lanes, 1))
        self.covariance = np.tile(np.diag(spread**2) + traits @ traits.T, (lanes, 1, 1))
        self.moods = np.zeros((lanes, MOODS))
        # moves[:, k] was made k rounds ago, or is 0 if there was none. Column 0 pads with ones.
        self.moves = np.zeros((lanes, 1 + max(map(max, CUES[1:]))))
        self.moves[:, 0] = 1
        self.lags = np.array([(*cue, 0, 0, 0)[:3] for cue in CUES]).T

    def forecast(self) -> Floats:
        """Return the chance that the person's next label is 1."""
        cues = self.moves[:, self.lags].prod(axis=1)
        self.x = np.hstack([cues, cues[:, :MOODS] * self.moods])
        self.direction = np.einsum("lij,lj->li", self.covariance, self.x)
        self.variance = np.einsum("li,li->l", self.direction, self.x)
        # The less sure the belief, the nearer the forecast is to 1/2 (MacKay, 1992).
        score = np.einsum("li,li->l", self.mean, self.x) / np.sqrt(1 + np.pi / 8 * self.variance)
        self.p = np.asarray(1 / (1 + np.exp(-score.clip(-30, 30))))  # never quite certain
        return self.p

    def learn(self, y: Ints) -> None:
        """Update the belief about the person's weights with the label y."""
        curvature = self.p * (1 - self.p)
        gain = self.direction / (1 + curvature * self.variance)[:, None]
        self.mean += gain * (y - self.p)[:, None]
        self.covariance -= np.einsum("li,lj->lij", gain * curvature[:, None], self.direction)

        move = 2.0 * y - 1
        self.moods += (1 - MOOD_MEMORY) * (move[:, None] * self.x[:, :MOODS] - self.moods)
        self.moves[:, 2:] = self.moves[:, 1:-1]
        self.moves[:, 1] = move


class MindReader(HedgedForecaster):
    """Learn a person's habits, starting from what most people do, and hedge the guess.

    People who try to be random fall into patterns (Wagenaar, 1972), and it guesses 60% to 67% of
    their moves. Whoever outwits the guess gains little, for the hedge then turns to the
    hypotheses: regret is at most sqrt(t ln(500 N)) on every sequence.

    >>> play_match("mind-reader", "alternating", rounds=100).expected_loss < 5
    True
    >>> play_match("mind-reader", "contrarian", rounds=100).verdict
    'held'
    """

    slowness = 3  # This learner is slow, so the worst-case search plays fewer games.

    people: ClassVar[Floats] = PEOPLE

    def start(self) -> None:
        super().start()
        self.models = Habits(self.lanes, self.people), Habits(self.lanes, ECCENTRICS)
        self.surprise = self.zeros(2) - np.log([0.95, 0.05])

    def forecast(self) -> Floats:
        self.forecasts = np.array([model.forecast() for model in self.models]).T
        return np.asarray((softmin(self.surprise) * self.forecasts).sum(axis=1))  # Bayes's rule

    def learn(self, y: Ints) -> None:
        self.surprise -= np.log(np.where(y[:, None], self.forecasts, 1 - self.forecasts))
        for model in self.models:
            model.learn(y)
