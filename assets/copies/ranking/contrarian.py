"""The contrarian, an adversary for the ranking game. Edit it, and test it with `arena check`."""

from arena import Adversary


class Contrarian(Adversary):
    """Click the document that is expected to come last.

    Theorem. A ranker of n documents that does not randomize pays n in every round, and the best
    fixed order at most (n + 1) / 2 on average. So regret is at least T (n - 1) / 2.
    """

    game = "ranking"

    def reveal(self, x, shown):
        # x is the query, and shown[d] the expected position of document d.
        return shown.argmax()
