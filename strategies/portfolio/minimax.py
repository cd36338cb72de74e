"""Both sides' best play with two assets, when an asset may lose nearly everything."""

import numpy as np

from arena import Floats, Guarantee, LaneAdversary, LaneLearner, Rules

from .market import floor_of
from .two_assets import MOST_ROUNDS, Holdings, race_values


def is_solved(rules: Rules) -> bool:
    """Say whether the game has two assets, and is short enough to be solved."""
    return rules.size == 2 and rules.rounds <= MOST_ROUNDS


class Minimax(LaneLearner):
    """The best possible portfolio of two assets, for a known number of rounds.

    Ordentlich and Cover (1998). On every market its regret is at most the value of the game, V,
    which is about ln(πT / 2) / 2. It needs `--size 2`, and plays up to 20,000 rounds.

    >>> round(play_match("minimax", "horse-race", rounds=100).bound, 6)
    2.580971
    """

    game = "portfolio"

    def preferred_options(self) -> dict[str, int]:
        return {"size": 2}

    @classmethod
    def supports(cls, rules: Rules) -> bool:
        return is_solved(rules)

    def footprint(self, rules: Rules) -> int:
        return 4 * rules.rounds

    def start(self) -> None:
        self.values = race_values(self.rules.rounds)
        self.value = float(self.values.row(0)[0])
        self.holdings = Holdings(self.lanes)
        self.t = 0

    def predict(self, x: None) -> Floats:
        now, then = self.values.row(self.t), self.values.row(self.t + 1)
        self.p = np.exp(np.stack([then[1:] - now, then[:-1] - now], axis=1))
        return self.holdings.portfolio(self.p)

    def update(self, x: None, y: Floats) -> None:
        self.holdings.grow(self.p, y)
        self.t += 1

    def guarantee(self) -> Guarantee:
        return Guarantee(self.value)


class HorseRace(LaneAdversary):
    """Of two assets one pays 1 and the other the floor r; the winner is the one backed too little.

    Ordentlich and Cover (1998). It forces regret of at least V − T ln(1 + r) on every learner,
    where V is the bound of `minimax`. It needs `--size 2`, and unless told otherwise sets
    `--floor` to 0.000001.

    >>> play_match("soft-bayes", "horse-race", rounds=100).regret > 2.58
    True
    """

    game = "portfolio"

    def preferred_options(self) -> dict[str, float]:
        return {"size": 2, "floor": 1e-6}

    @classmethod
    def supports(cls, rules: Rules) -> bool:
        return is_solved(rules)

    def start(self) -> None:
        self.values = race_values(self.rules.rounds)
        r = max(floor_of(self.rules), 1e-6)
        self.results = np.array([[1, r], [r, 1]])
        self.wins = np.zeros(self.lanes, dtype=np.int64)  # of asset 0
        self.t = 0

    def reveal(self, x: None, shown: Floats) -> Floats:
        self.t += 1
        ahead = self.values.row(self.t)[np.stack([self.wins + 1, self.wins], axis=1)]
        winner = (ahead - np.log(shown @ self.results)).argmax(axis=1)
        self.wins += winner == 0
        return np.asarray(self.results[winner])
