"""Learners that count what has followed the last few labels: their context."""

from collections.abc import Sequence
from math import log, sqrt

import numpy as np

from arena import Floats, Guarantee, Ints, LaneLearner, Rules

from ..parameters import between
from ..softmin import softmin

LONGEST_CONTEXT = 12


class Contexts:
    """Counts for contexts of several orders (lengths). Before round 1, labels count as 0."""

    def __init__(self, lanes: int, orders: Sequence[int]) -> None:
        self.sizes = 2 ** np.array(orders)
        self.starts = self.sizes.cumsum() - self.sizes
        # A cell for each lane and context, all orders in one flat table.
        self.zeros, self.ones = np.zeros((2, lanes * self.sizes.sum()))
        self.origin = np.asfortranarray(np.arange(lanes)[:, None] * self.sizes.sum() + self.starts)
        self.cells = self.origin
        self.context = np.zeros_like(self.origin)

    def counts(self) -> tuple[Floats, Floats]:
        """Return the zeros and the ones `[lane, order]` that have followed the current context."""
        return self.zeros[self.cells], self.ones[self.cells]

    def add(self, y: Ints) -> None:
        """Count the label y after the current context, and move on to the next context."""
        label = y[:, None]
        self.zeros[self.cells] += 1 - label
        self.ones[self.cells] += label
        self.context = (2 * self.context + label) & (self.sizes - 1)
        self.cells = self.origin + self.context

    def best_table_loss(self) -> Floats:
        """Return the errors `[lane, order]` of the best fixed map from context to label."""
        errors = np.minimum(self.zeros, self.ones).reshape(len(self.origin), -1)
        return np.add.reduceat(errors, self.starts, axis=1)


class Ngram(LaneLearner):
    """Predict the label that has most often followed the last k labels.

    After Aaronson's oracle, which guesses most people's "random" key presses. It is Follow the
    Leader within each context, and so promises nothing: a contrarian beats it 3 times in 4.

    >>> play_match("ngram", "contrarian", rounds=1000).expected_loss
    744.5
    """

    def __init__(self, k: int = 5) -> None:
        self.k = between("k", k, 0, LONGEST_CONTEXT)

    def footprint(self, rules: Rules) -> int:
        return 2 << self.k

    def start(self) -> None:
        self.contexts = Contexts(self.lanes, [self.k])

    def predict(self, x: Ints) -> Floats:
        zeros, ones = self.contexts.counts()
        return np.asarray(0.5 + np.sign(ones - zeros)[:, 0] / 2)

    def update(self, x: Ints, y: Ints) -> None:
        self.contexts.add(y)


def hedge_in_context(contexts: Contexts) -> Floats:
    """Return anytime Hedge's odds of a 1 `[lane, order]`, from this context's rounds alone."""
    zeros, ones = contexts.counts()
    eta = np.sqrt(4 * log(2) / (zeros + ones + 1))
    return np.asarray(0.5 + np.tanh(eta * (ones - zeros) / 2) / 2)  # the logistic function


def context_bound(contexts: Contexts, t: int) -> Floats:
    """Return the most `[lane, order]` that `hedge_in_context` can have lost in t rounds."""
    return np.asarray(contexts.best_table_loss() + np.sqrt(contexts.sizes * t * log(2)))


class ContextHedge(LaneLearner):
    """Run a separate Hedge for each pattern of the last k labels.

    Feder, Merhav and Gutman (1992) set the goal: to predict as well as the best table from
    context to label. A context seen n times adds sqrt(n ln 2) to the regret against that table,
    and so all of them add at most sqrt(2^k t ln 2).

    >>> round(play_match("context-hedge", "contrarian", rounds=1000).expected_loss, 1)
    533.3
    """

    def __init__(self, k: int = 3) -> None:
        self.k = between("k", k, 0, LONGEST_CONTEXT)

    def footprint(self, rules: Rules) -> int:
        return 3 << self.k

    def start(self) -> None:
        self.contexts = Contexts(self.lanes, [self.k])
        self.t = 0

    def predict(self, x: Ints) -> Floats:
        return hedge_in_context(self.contexts)[:, 0]

    def update(self, x: Ints, y: Ints) -> None:
        self.contexts.add(y)
        self.t += 1

    def guarantee(self) -> Guarantee:
        return Guarantee(context_bound(self.contexts, self.t)[:, 0], on="expected_loss")


class ContextMixture(LaneLearner):
    """Hedge over `context-hedge` of every order up to `depth`, so that none need be chosen.

    For every k up to the depth D at once, regret against the best table of order k is at most
    sqrt(2^k t ln 2) + sqrt(t ln(D + 1)): that learner's bound, plus anytime Hedge's.

    >>> round(play_match("context-mixture", "contrarian", rounds=1000).expected_loss, 1)
    521.4
    """

    def __init__(self, depth: int = 5) -> None:
        self.depth = between("depth", depth, 0, LONGEST_CONTEXT)

    def footprint(self, rules: Rules) -> int:
        return 6 << self.depth

    def start(self) -> None:
        self.contexts = Contexts(self.lanes, range(self.depth + 1))
        self.losses = self.zeros(self.depth + 1)
        self.t = 0

    def predict(self, x: Ints) -> Floats:
        self.advice = hedge_in_context(self.contexts)
        eta = sqrt(4 * log(self.depth + 1) / (self.t + 1))
        return np.asarray((softmin(eta * self.losses) * self.advice).sum(axis=1))

    def update(self, x: Ints, y: Ints) -> None:
        self.losses += np.abs(self.advice - y[:, None])
        self.contexts.add(y)
        self.t += 1

    def guarantee(self) -> Guarantee:
        best = context_bound(self.contexts, self.t).min(axis=1)
        return Guarantee(best + sqrt(self.t * log(self.depth + 1)), on="expected_loss")
