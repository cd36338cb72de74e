"""An adversary for the ranking game. It has a flaw: find it with `arena check`, and mend it."""

from arena import Adversary


class MyAdversary(Adversary):
    """Click the same favourite document every time."""

    game = "ranking"

    def start(self):
        # Called before round 1. self.rules.size is the number of documents, and
        # self.rng a NumPy generator of your own.
        self.tastes = self.rng.permutation(self.rules.size)

    def reveal(self, x, shown):
        # x is the query's number, and shown[d] the expected position of document d, from 1;
        # it is 0 for a document that this query does not have.
        # Return the document that is clicked. Regret needs a learner that pays AND a fixed
        # order that does not. How long will a learner go on paying here?
        return next(document for document in self.tastes if shown[document])
