"""The rules of `ranking`: order the documents, and pay the position of the one that is clicked."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from operator import length_hint
from typing import Any

import numpy as np

from arena.rules.arrays import Array, Bools, Floats, Ints, frozen
from arena.rules.errors import IllegalMove, UsageError
from arena.rules.game import Game
from arena.rules.legality import HUGE, Answer
from arena.rules.options import SIZE, Option, flag, whole_number
from arena.rules.values import Lottery, Rules

GAP = 1000.0
"""A fixed order is kept as a lottery whose scores lie too far apart for any noise to matter."""
ABSENT = -HUGE
"""The score of a document that the query does not have, which puts it behind all that it has."""
MOST_PAIRS = 1_000_000
"""The limit on the number of queries times the most documents that one has."""


class Counts(Option):
    """An option whose value is a list of whole numbers, which a command line writes with commas."""

    def check(self, name: str, value: Any) -> tuple[int, ...]:
        if isinstance(value, str):
            value = [
                int(c) if c.strip().isdecimal() and len(c) < 20 else c for c in value.split(",")
            ]
        counts = list(value) if np.iterable(value) else [value]
        if not counts:
            raise UsageError(f"{flag(name)} needs a number for each query, such as 3,5,8")
        return tuple(whole_number(name, c, int(self.low), int(self.high)) for c in counts)


def sigmoid(z: Floats) -> Floats:
    """Return 1 / (1 + exp(−z)), in a form that cannot overflow."""
    return np.asarray(0.5 + 0.5 * np.tanh(z / 2))


class Ranking(Game):
    """The adversary picks a query, the learner orders its documents, and the adversary clicks one.

    Every checked move is the scores of a `Lottery`. The comparator is the best order for each
    query.
    """

    name = "ranking"
    order = 5
    unit = "documents"
    max_size = 2_000
    options = {
        "size": SIZE,
        "documents": Counts(
            "How many documents each query has of its own, such as 3,5,8.",
            low=1,
            high=max_size,
            metavar="N,N,…",
        ),
    }
    randomized = True
    references = {"learner": "plackett-luce", "adversary": "contrarian"}

    def __init__(self, rules: Rules, lanes: int) -> None:
        super().__init__(rules, lanes)
        n = rules.size
        wanted = f"the documents 0 to {n - 1}, each once, or a Lottery of {n} finite scores"
        self.moves = Answer("predict", lanes, (n,), wanted)
        self.labels = Answer("reveal", lanes, (), f"the clicked document, from 0 to {n - 1}")
        self.instances = Answer("instance", lanes, (), f"a query, from 0 to {rules.queries - 1}")
        self.positions = np.arange(1.0, n + 1)
        self.rows = np.arange(lanes)[:, None]
        documents = rules.options.get("documents")
        self.counts = None if documents is None else np.array(documents)
        self.present: Bools | None = None
        """Flags for the documents that each lane's query has, if queries differ in size."""

    @classmethod
    def configure(cls, rules: Rules, options: Mapping[str, Any]) -> Rules:
        if (documents := options["documents"]) is None:
            return replace(rules, size=options["size"])
        if options["size"] not in (SIZE.default, max(documents)):
            raise UsageError("--documents gives each query its own size; leave out --size")
        if len(documents) * max(documents) > MOST_PAIRS:
            raise UsageError(f"--documents: queries × documents may be at most {MOST_PAIRS:,}")
        return with_documents(rules, documents)

    @classmethod
    def loss_range(cls, rules: Rules) -> tuple[float, float]:
        return 1, rules.size

    @classmethod
    def footprint(cls, rules: Rules) -> int:
        return rules.size * max(rules.size, rules.queries)

    @classmethod
    def curve_points(cls, rules: Rules) -> int:
        return rules.rounds if rules.size * rules.queries <= 10_000 else 50

    @cached_property
    def clicks(self) -> Floats:
        """The number of clicks so far, `[lane, query, document]`."""
        return np.zeros((self.lanes, self.rules.queries, self.rules.size))

    def random_instance(self, rng: np.random.Generator) -> Ints:
        return rng.integers(self.rules.queries, size=self.lanes)

    def check_instance(self, instance: Any) -> Ints:
        return self.instances.whole(instance, 0, self.rules.queries - 1)

    def x(self, instance: Ints) -> Ints:
        if self.counts is not None:
            self.present = self.positions <= self.counts[instance, None]
        return instance

    def check_move(self, move: Any) -> Floats:
        """Accept a ranking of just the query's documents, or of all, whose others are
        then dropped.
        """
        if self.counts is not None and isinstance(move, list):
            move = [self._padded(lane) for lane in move]
        scores = self._lottery(move)
        if self.present is None:
            return scores
        lacking = (self.present & (scores == ABSENT)).any(axis=1)
        if lacking.any():
            lane = int(lacking.argmax())
            given, count = (scores[lane] > ABSENT).sum(), self.present[lane].sum()
            raise IllegalMove(f"predict ranked {given} documents, and this query has {count}")
        return frozen(np.where(self.present, scores, ABSENT))

    def _padded(self, move: Any) -> Any:
        """Return one lane's move as a lottery over all `size` documents, if it ranks fewer."""
        ranked: Any = move.scores if isinstance(move, Lottery) else move
        count = length_hint(ranked)
        if not 0 < count < self.rules.size:
            return move
        own = Ranking(Rules(self.name, 1, count), 1).check_move([move])[0]
        return Lottery(np.append(own, np.full(self.rules.size - len(own), ABSENT)))

    def _lottery(self, move: Any) -> Floats:
        """Return the scores of a move that is a lottery, an order, or a list with some of each."""
        if isinstance(move, Lottery):
            return self.moves.bounded(move.scores)
        if not (isinstance(move, list) and any(isinstance(lane, Lottery) for lane in move)):
            return self._scores(move)
        # Ordinary learners: each lane is a lottery or an order of its own.
        lotteries = np.array([isinstance(lane, Lottery) for lane in move])[:, None]
        filler = range(self.rules.size)
        orders = self._scores([filler if isinstance(m, Lottery) else m for m in move])
        scores = self.moves.bounded([m.scores if isinstance(m, Lottery) else filler for m in move])
        return frozen(np.where(lotteries, scores, orders))

    def restate(self, move: Floats) -> Lottery:
        return Lottery(move)

    def draw(self, move: Floats, rng: np.random.Generator) -> Ints:
        """Draw an order of the documents, best first."""
        # Centre the scores, because huge ones would swallow the noise.
        centred = move.max(axis=1, keepdims=True) - move
        return frozen((centred - rng.gumbel(size=move.shape)).argsort(axis=1))

    def show_odds(self, move: Floats) -> Floats:
        """Return the expected positions. j comes before i with probability σ(score j − score i)."""
        return self._shown(0.5 + sigmoid(move[:, None, :] - move[:, :, None]).sum(axis=2))

    def show_draw(self, move: Floats, draw: Array) -> Floats:
        return self._shown(draw.argsort(axis=1) + 1.0)

    def show_nothing(self) -> Floats:
        return frozen(np.full((self.lanes, self.rules.size), self.positions.mean()))

    @property
    def nothing(self) -> Floats:
        """The value of `show_nothing`, which changes from round to round if queries
        differ in size.
        """
        if self.present is None:
            return super().nothing
        return self._shown((self.present.sum(axis=1, keepdims=True) + 1) / 2)

    def _shown(self, positions: Array) -> Floats:
        """Put each document that the query does not have at position 0."""
        return frozen(positions if self.present is None else positions * self.present)

    def check_label(self, label: Any) -> Ints:
        y = self.labels.whole(label, 0, self.rules.size - 1)
        if self.present is None:
            return y
        legal = self.present[self.rows[:, 0], y]
        if not legal.all():
            last = self.present[legal.argmin()].sum() - 1
            wanted = f"a document of this query, from 0 to {last}"
            replace(self.labels, wanted=wanted).require(legal, y)
        return y

    def losses(self, move: Floats, draw: Array, y: Array) -> tuple[Floats, Floats]:
        clicked = np.take_along_axis(move, y[..., None], axis=-1)
        sampled = 1.0 + (draw == y[..., None]).argmax(axis=-1)
        return sampled, 0.5 + sigmoid(move - clicked).sum(axis=-1)

    def comparator_losses(self, instance: Ints, y: Array, marks: Ints) -> Floats:
        """Return the loss of the best fixed order, which sorts each query's documents by clicks."""
        best, start = [], 0
        for end in marks + 1:
            np.add.at(self.clicks, (self.rows.T, instance[start:end], y[start:end]), 1)
            best.append((np.sort(self.clicks) @ self.positions[::-1]).sum(axis=1))
            start = end
        return np.array(best)[..., None]

    def _scores(self, move: Any) -> Floats:
        """Check a fixed order, and return the scores of a lottery that always gives it."""
        order = self.moves.whole(move, 0, self.rules.size - 1)
        scores = np.zeros(order.shape)
        scores[self.rows, order] = -GAP * self.positions
        self.moves.require(scores != 0, order)
        return frozen(scores)


def with_documents(rules: Rules, documents: Sequence[int]) -> Rules:
    """Return the rules with so many documents for each query. Equal counts need no option."""
    options = {"documents": tuple(documents)} if len(set(documents)) > 1 else {}
    return replace(rules, size=max(documents), queries=len(documents), options=options)
