"""Follow the Leader, a learner for the experts game. Edit it, and test it with `arena check`."""

import numpy as np

from arena import Learner


class FollowTheLeader(Learner):
    """Put all trust in the expert with the least total loss so far.

    Theorem (Kalai and Vempala, 2005). Regret is at most the number of times that the leader
    changes. That is small on independent costs, but an adversary can make it every round.
    """

    game = "experts"

    def start(self):
        self.losses = np.zeros(self.rules.size)

    def predict(self, x):
        odds = np.zeros(self.rules.size)
        odds[self.losses.argmin()] = 1  # A tie goes to the first of the leaders.
        return odds

    def update(self, x, y):
        # y[i] is what expert i cost this round.
        self.losses += y
