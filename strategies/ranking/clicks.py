"""The base class of the rankers, which counts the clicks on each document."""

import numpy as np

from arena import Guarantee, Ints, LaneLearner, Rules


def documents_of(rules: Rules) -> Ints:
    """How many documents each query has. The referee drops any others from a ranking."""
    return np.full(rules.queries, rules.options.get("documents") or rules.size)


class ClickCounter(LaneLearner):
    """Counts the clicks `[lane, query, document]`; each query is a game of its own."""

    game = "ranking"

    def start(self) -> None:
        self.clicks = np.zeros((self.lanes, self.rules.queries, self.rules.size))
        self.documents = documents_of(self.rules)
        self.rows = np.arange(self.lanes)
        self.t = 0

    def update(self, x: Ints, y: Ints) -> None:
        self.clicks[self.rows, x, y] += 1
        self.t += 1

    def pairs(self) -> Ints:
        """The pairs of documents, summed over the queries that have been asked."""
        n = self.documents
        return np.asarray(self.clicks.any(axis=2) @ (n * (n - 1) // 2))

    def twice_the_best(self) -> Guarantee:
        """Loss ≤ 2 L* − T + pairs, where the best fixed order L* sorts by clicks."""
        best = (np.sort(self.clicks) @ np.arange(self.rules.size, 0, -1)).sum(axis=1)
        return Guarantee(2 * best - self.t + self.pairs(), on="loss")
