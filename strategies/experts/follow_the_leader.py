"""Follow the Leader, the obvious strategy, whose failure is the reason that the others exist."""

from typing import Literal

import numpy as np

from arena import Floats, LaneLearner

from ..softmin import first


class FollowTheLeader(LaneLearner):
    """Put all trust in the expert with the least total loss so far.

    Fictitious play (Brown, 1951). It does well on independent costs, but promises nothing: when
    the lead changes hands in every round, it is always one step behind. A tie goes to the
    `first` of the leaders, or is `split` among them.

    >>> match = play_match("follow-the-leader", "alternating", rounds=100)
    >>> match.mistakes, match.regret
    (100.0, 50.0)
    """

    game = "experts"
    counts_only = True

    def __init__(self, ties: Literal["first", "split"] = "first") -> None:
        if ties not in ("first", "split"):
            raise ValueError(f"ties must be first or split, not {ties}")
        self.ties = ties

    def start(self) -> None:
        self.losses = self.zeros(self.rules.size)

    def predict(self, x: None) -> Floats:
        leaders = self.losses == self.losses.min(axis=1, keepdims=True)
        if self.ties == "first":
            return first(leaders).astype(float)
        return np.asarray(leaders / leaders.sum(axis=1, keepdims=True))

    def update(self, x: None, y: Floats) -> None:
        self.losses += y
