"""Order the documents, and pay the position of the one that is clicked."""

from functools import cached_property
from typing import Any

import numpy as np

from arena.rules.arrays import Array, Floats, Ints, frozen
from arena.rules.game import Game
from arena.rules.legality import Answer
from arena.rules.values import Lottery, Rules

GAP = 1000.0
"""A fixed order is kept as a lottery whose scores lie too far apart for any noise to matter."""


def sigmoid(z: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(z / 2))


class Ranking(Game):
    name = "ranking"
    order = 5
    unit = "documents"
    max_size = 2_000
    randomized = True
    references = {"learner": "plackett-luce", "adversary": "contrarian"}
    layout = "arena.data.layouts:CLICKS"
    board = "arena.window.boards.ranking:BOARD"
    tactics = "arena.search.games.ranking:TACTICS"
    starters = "arena_assets:starters"

    def __init__(self, rules: Rules, lanes: int) -> None:
        super().__init__(rules, lanes)
        n = rules.size
        wanted = f"the documents 0 to {n - 1}, each once, or a Lottery of {n} finite scores"
        self.moves = Answer("predict", lanes, (n,), wanted)
        self.labels = Answer("reveal", lanes, (), f"the clicked document, from 0 to {n - 1}")
        self.instances = Answer("instance", lanes, (), f"a query, from 0 to {rules.queries - 1}")
        self.positions = np.arange(1.0, n + 1)
        self.rows = np.arange(lanes)[:, None]

    @classmethod
    def footprint(cls, rules: Rules) -> int:
        return rules.size * max(rules.size, rules.queries)

    @classmethod
    def curve_points(cls, rules: Rules) -> int:
        return rules.rounds if rules.size * rules.queries <= 10_000 else 50

    @cached_property
    def clicks(self) -> Floats:
        return np.zeros((self.lanes, self.rules.queries, self.rules.size))

    def random_instance(self, rng: np.random.Generator) -> Ints:
        return rng.integers(self.rules.queries, size=self.lanes)

    def check_instance(self, instance: Any) -> Ints:
        return self.instances.whole(instance, 0, self.rules.queries - 1)

    def check_move(self, move: Any) -> Floats:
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
        """The documents, best first."""
        centred = move.max(axis=1, keepdims=True) - move  # or huge scores would swallow the noise
        return frozen((centred - rng.gumbel(size=move.shape)).argsort(axis=1))

    def show_odds(self, move: Floats) -> Floats:
        """Expected positions: j comes before i with probability σ(score j − score i)."""
        return frozen(0.5 + sigmoid(move[:, None, :] - move[:, :, None]).sum(axis=2))

    def show_draw(self, move: Floats, draw: Array) -> Floats:
        return frozen(draw.argsort(axis=1) + 1.0)

    def show_nothing(self) -> Floats:
        return frozen(np.full((self.lanes, self.rules.size), self.positions.mean()))

    def check_label(self, label: Any) -> Ints:
        return self.labels.whole(label, 0, self.rules.size - 1)

    def losses(self, move: Floats, draw: Array, y: Array) -> tuple[Floats, Floats]:
        clicked = np.take_along_axis(move, y[..., None], axis=-1)
        sampled = 1.0 + (draw == y[..., None]).argmax(axis=-1)
        return sampled, 0.5 + sigmoid(move - clicked).sum(axis=-1)

    def comparator_losses(self, instance: Ints, y: Array, marks: Ints) -> Floats:
        """The best fixed order sorts each query's documents by their clicks."""
        best, start = [], 0
        for end in marks + 1:
            np.add.at(self.clicks, (self.rows.T, instance[start:end], y[start:end]), 1)
            best.append((np.sort(self.clicks) @ self.positions[::-1]).sum(axis=1))
            start = end
        return np.array(best)[..., None]

    def _scores(self, move: Any) -> Floats:
        order = self.moves.whole(move, 0, self.rules.size - 1)
        scores = np.zeros(order.shape)
        scores[self.rows, order] = -GAP * self.positions
        self.moves.require(scores != 0, order)
        return frozen(scores)
