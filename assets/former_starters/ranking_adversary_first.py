"""An adversary for the ranking game. Edit it, and test it with `arena check`."""

from arena import Adversary


class MyAdversary(Adversary):
    """Like two documents, and click whichever of them the learner has put lower."""

    game = "ranking"

    def start(self):
        # Called before round 1. self.rules.size is the number of documents, and
        # self.rng a NumPy generator of your own.
        self.liked = self.rng.permutation(self.rules.size)[:2]

    def reveal(self, x, shown):
        # x is the query's number, and shown[d] the expected position of document d, from 1.
        # Return the document that is clicked. Regret needs a learner that pays AND a fixed
        # order that does not. Can you force more of it?
        return max(self.liked, key=lambda document: shown[document])
