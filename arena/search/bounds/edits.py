"""Makes random edits to a game that is written out round by round, whichever game it is."""

from collections.abc import Callable
from random import Random

import numpy as np

from arena.rules.arrays import Array, Floats, Ints
from arena.search.spaces import Space, Span
from arena.search.trials import Rounds


def picked(game: Rounds, rows: Ints) -> Rounds:
    """Return the game that plays these rounds of another, in this order."""
    instances, labels = game
    return None if instances is None else instances[rows], labels[rows]


def with_columns(game: Rounds, space: Space, columns: Ints) -> Rounds:
    """Return the game with these of its experts or features, in this order."""
    instances, labels = game
    if instances is not None and space.instance and space.instance.shape:
        instances = instances[..., columns]
    return instances, labels[..., columns] if space.label and space.label.shape else labels


class Editor:
    """Makes random edits that give games of one length and size. They may need fitting after."""

    def __init__(self, space: Space, rounds: int, size: int, rng: Random) -> None:
        self.space, self.rounds, self.size, self.rng = space, rounds, size, rng
        self.noise = np.random.default_rng(rng.getrandbits(64))

    def child(self, game: Rounds, other: Rounds) -> Rounds:
        """Return the game after one edit or a few, some of which borrow from the other."""
        game = self._edited(game, other)
        while self.rng.random() < 0.35:
            game = self._edited(game, other)
        return game

    def resized(self, game: Rounds, size: int) -> Rounds:
        """Fit a game of another length, with `size` columns, to this length and size."""
        if size != self.size:
            game = with_columns(game, self.space, self._columns(size))
        return picked(game, self._lengthened(np.arange(len(game[1]))))

    def _columns(self, size: int) -> Ints:
        rng, kind = self.rng, self.rng.random()
        if kind < 0.35:
            return np.arange(self.size) * size // self.size
        if self.size < size:
            return np.array(sorted(rng.sample(range(size), self.size)))
        copied = [rng.randrange(size)] if kind < 0.75 else range(size)
        return np.array([*range(size), *rng.choices(copied, k=self.size - size)])

    def _lengthened(self, rows: Ints) -> Ints:
        """Repeat or delete some of the rounds, until there are as many as this length needs."""
        rng, have = self.rng, len(rows)
        change, period = self.rounds - have, rng.choice((1, 2, 2, 3, 4, have))
        if not change:
            return rows
        if rng.random() < 0.35:  # Stretch evenly, in groups of rounds that keep a rhythm intact.
            group, within = np.divmod(np.arange(self.rounds), period)
            groups = (group * have / self.rounds + rng.random() * 0.99).astype(int)
            source: Ints = groups * period + within
            return np.asarray(rows.take(source, mode="wrap" if period == have else "clip"))
        if change < 0:
            start = rng.choice((0, self.rounds, *[rng.randint(0, self.rounds)] * 4))
            return np.concatenate([rows[:start], rows[start - change :]])
        start = rng.choice((0, max(0, have - period), rng.randrange(have)))
        repeated = np.resize(rows[start : start + period][::-1], change)[::-1]
        return np.concatenate([rows[:start], repeated, rows[start:]])

    def block(self) -> slice:
        """Draw a stretch of rounds, which is often short or at one end."""
        rng = self.rng
        length = min(self.rounds, int((1.5 * self.rounds) ** rng.random()))
        start = rng.choice((0, self.rounds - length, *[rng.randint(0, self.rounds - length)] * 3))
        return slice(start, start + length)

    def _edited(self, game: Rounds, other: Rounds) -> Rounds:
        kind = self.rng.random()
        if kind < 0.06:
            return self._crossed(game, other)
        if kind < 0.35 or self.space.label is None:
            return picked(game, self._reordered())
        instances, labels = game
        span, block = self.space.instance, self.block()
        if self.rng.random() < 0.25:
            block = slice(block.start, block.start + 1)
        if instances is not None and span and span.high > span.low and self.rng.random() < 0.7:
            instances = self._revalued(instances, span, block)
            if self.rng.random() < 0.8:
                return instances, labels
        return instances, self._revalued(labels, self.space.label, block)

    def _crossed(self, game: Rounds, other: Rounds) -> Rounds:
        block = self.block()

        def crossed(own: Array, borrowed: Array) -> Array:
            return np.concatenate([own[: block.start], borrowed[block], own[block.stop :]])

        if game[0] is None or other[0] is None:
            return None, crossed(game[1], other[1])
        return crossed(game[0], other[0]), crossed(game[1], other[1])

    def _reordered(self) -> Ints:
        rng, rows, block = self.rng, np.arange(self.rounds), self.block()
        piece, rest = rows[block], np.delete(rows, block)
        match rng.randrange(5):
            case 0 | 1 if len(rest):
                return self._lengthened(rest)
            case 2:
                to = rng.randint(0, len(rest))
                return np.concatenate([rest[:to], piece, rest[to:]])
            case 3:
                return self._lengthened(np.insert(rows, block.stop, piece))
            case _:
                start = rng.randrange(self.rounds)
                rows[block] = np.resize(rows[start : start + rng.randint(1, 4)], len(piece))
                return rows

    def _revalued(self, values: Array, span: Span, block: slice) -> Floats:
        """Change the numbers of some columns in a stretch of rounds."""
        rng = self.rng
        edited = values.astype(float).reshape(self.rounds, -1)
        width = edited.shape[1]
        column, kind = rng.randrange(width), rng.random()
        columns: slice | Array = slice(None)
        if kind < 0.45:
            columns = slice(column, column + 1)
        elif kind < 0.6:  # Columns that are alike stay alike.
            columns = (edited[block] == edited[block, column, None]).all(axis=0)
        elif kind < 0.7 and width > 1:
            columns = np.arange(width) != column
        rows = slice(block.start, block.stop, rng.choice((1, 1, 1, 2)))
        change = self._remix(edited) if rng.random() < 0.3 else self._change(span)
        edited[rows, columns] = change(edited[rows, columns])
        return edited.reshape(values.shape)

    def _remix(self, values: Floats) -> Callable[[Floats], Floats | float]:
        """Choose a change that uses only the game's own numbers, as a precondition may demand."""
        noise, low, high, share = self.noise, values.min(), values.max(), self.rng.random() ** 2
        changes: list[Callable[[Floats], Floats | float]] = [
            lambda old: low + high - old,
            lambda old: np.where(noise.random(old.shape) < share, low + high - old, old),
            lambda old: noise.choice(values.ravel(), old.shape),
        ]
        return self.rng.choice(changes)

    def _change(self, span: Span) -> Callable[[Floats], Floats | float]:
        rng, noise = self.rng, self.noise
        amount = (span.high - span.low) * 10 ** rng.uniform(-1.8, -0.3)

        def replaced(old: Floats) -> Floats:
            value = old.flat[rng.randrange(old.size)]
            return np.where(old == value, span.near(value, rng), old)

        changes: list[Callable[[Floats], Floats | float]] = [
            lambda old: span.value(rng),
            lambda old: span.low + span.high - old,
            lambda old: np.where(noise.random(old.shape) < rng.random(), span.high, span.low),
            lambda old: old[:, noise.permutation(old.shape[1])],
            replaced,
        ]
        if not span.step:
            changes += [
                lambda old: span.rest + (old - span.rest) * 2 ** rng.gauss(0, 0.3),
                lambda old: span.rest + (old - span.rest) * 2 ** rng.gauss(0, 1.5),
                lambda old: old + rng.gauss(0, amount),
                lambda old: old + noise.normal(0, amount, old.shape),
                lambda old: old.mean(axis=0),
            ]
        return rng.choice(changes)
