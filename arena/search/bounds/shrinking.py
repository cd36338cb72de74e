"""Makes a counterexample simpler: fewer rounds, then fewer columns, then round numbers."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np

from arena.rules.arrays import Array, Floats
from arena.search.bounds.attack import Attack
from arena.search.bounds.edits import picked, with_columns
from arena.search.bounds.judge import Candidate
from arena.search.bounds.pool import DIGITS, Pool
from arena.search.trials import Rounds


class Shrinker:
    """Adds ever simpler counterexamples to an attack's `found`, until the time is used up."""

    def __init__(self, attack: Attack) -> None:
        self.attack, self.rng = attack, attack.rng

    @property
    def best(self) -> Candidate:
        """The simplest counterexample so far."""
        return self.attack.found[-1]

    def shorten(self, share: float) -> None:
        """Delete stretches of rounds, halving their length whenever that mends the bound."""
        cut = self.best.rules.rounds // 2
        while cut and self.attack.used < share:
            rules = self.best.rules
            pool = self.attack.pool(rules.rounds - cut, rules.size)
            if pool and (self._tries(pool, self._cuts(pool)) or self._breeds(pool, 1)):
                cut = min(cut, self.best.rules.rounds // 2)
            else:
                cut //= 2

    def narrow(self, least: int, share: float) -> None:
        """Look afresh for a game with few experts or features, and then drop them by halves."""
        rounds, size = self.best.rules.rounds, self.best.rules.size
        fewest = range(least, min(size, least + 2))
        self._accepts(self.attack.search([rounds], fewest, 15_000 + 300 * rounds, share))
        cut = self.best.rules.size - least
        while cut > 0 and self.attack.used < share:
            rules = self.best.rules
            pool = self.attack.pool(rules.rounds, rules.size - cut)
            if pool and (self._tries(pool, self._cuts(pool)) or self._breeds(pool, 2)):
                cut = min(cut, self.best.rules.size - least)
            else:
                cut //= 2

    def tidy(self) -> None:
        """Write the game out in as few decimals, and as few changes of row, as still break it."""
        rules, game = self.best.rules, self.best.game
        assert game is not None
        pool = self.attack.pool(rules.rounds, rules.size)
        if pool is None or not pool.writable:
            return
        for digits in range(DIGITS + 1):
            if self.attack.used > 1 or (self.best.script is None and _decimals(game) <= digits):
                break
            pool = Pool(rules, self.rng, digits)
            pool.reach = self.attack.reach
            if self._tries(pool, [game]) or self._breeds(pool, 4, scripts=False):
                break
        if self.best.script is not None:  # Rounding spoilt the game, so try the very same numbers.
            self._accepts(self.attack.play(pool, [Candidate(rules, game)]))
        misses = 0
        for _ in range(24):
            if misses == 3 or self.best.script is not None or self.attack.used > 1:
                break
            misses = 0 if self._plainer(pool) else misses + 1

    def _plainer(self, pool: Pool) -> bool:
        """Try one batch of edits that each make the game easier to read, the plainest first."""
        game = self.best.game
        assert game is not None
        width, clutter = self.attack.width(pool), _clutter(game)
        edits = filter(None, map(pool.admit, islice(self._simplified(pool, game), 3 * width)))
        scored = [(_clutter(each.game), each) for each in edits if each.game]
        plainer = sorted((pair for pair in scored if pair[0] < clutter), key=lambda pair: pair[0])
        return self._accepts(self.attack.play(pool, [each for _, each in plainer[:width]]))

    def _simplified(self, pool: Pool, game: Rounds) -> Iterator[Rounds]:
        rng, rounds, table = self.rng, pool.rules.rounds, _table(game)
        while True:
            block, rows = pool.editor.block(), np.arange(rounds)
            kind = rng.randrange(4) if pool.space.label else rng.randrange(2)
            if kind == 0:  # Repeat a row, or a few in turn, over a stretch.
                start = rng.choice((block.start, max(0, block.start - 2), rng.randrange(rounds)))
                rows[block] = np.resize(rows[start : start + rng.randint(1, 3)], len(rows[block]))
                yield picked(game, rows)
            elif kind == 1:  # Bring equal rows together.
                rows[block] = rows[block][np.lexsort(table[block].T)][:: rng.choice((1, -1))]
                yield picked(game, rows)
            else:
                part = 0 if game[0] is not None and rng.random() < 0.7 else 1
                values = self._rounder(np.asarray(game[part]), rng.choice((block, slice(None))))
                yield (game[0], values) if part else (values, game[1])

    def _rounder(self, values: Array, block: slice) -> Floats:
        """Return the values with one random edit that makes them rounder or more alike."""
        rng, edited = self.rng, values.astype(float).reshape(len(values), -1)
        part, column = edited[block], rng.randrange(edited.shape[1])
        one, other = (part.flat[rng.randrange(part.size)] for _ in range(2))
        match rng.randrange(6):
            case 0:
                part[:] = part.round(rng.randrange(DIGITS))
            case 1:
                part[:, column] = part[:, column].round(rng.randrange(DIGITS))
            case 2:
                part[:, column] = rng.choice((one, 0, part[:, column].mean().round(1)))
            case 3:
                part[:, column] = part[:, rng.randrange(part.shape[1])]
            case 4:
                unit = rng.choice((1, 0.5, 0.1, 0.05, 0.01))
                part[part == one] = unit * rng.choice((np.floor, np.ceil))(one / unit)
            case _:
                part[part == one] = other
        return edited.reshape(values.shape)

    def _cuts(self, pool: Pool) -> Iterator[Rounds]:
        """Yield the best game cut down to the pool's length or size, in many ways."""
        game, rules = self.best.game, self.best.rules
        assert game is not None
        if pool.rules.size == rules.size:
            rows, kept = np.arange(rules.rounds), pool.rules.rounds
            for start in np.linspace(kept, 0, min(kept + 1, 16)).astype(int):
                yield picked(game, np.delete(rows, slice(start, start + rules.rounds - kept)))
        elif pool.space.label is None:
            return
        else:
            for first in range(min(rules.size, 16)):
                columns = np.sort((np.arange(pool.rules.size) + first) % rules.size)
                yield with_columns(game, pool.space, columns)
        yield from (pool.editor.resized(game, rules.size) for _ in range(24))

    def _tries(self, pool: Pool, games: Iterable[Rounds]) -> bool:
        """Play these games, and the best candidate's own pattern, under the pool's rules."""
        rules, pattern = self.best.rules, self.best.pattern
        source = self.attack.pool(rules.rounds, rules.size)
        pool.writable = bool(source and source.writable)
        if not pool.writable:
            return False
        patterns = [pool.patterns.stretched(pattern) for _ in range(4)] if pattern else []
        written = (pool.admit(pool.patterns.written(each), each) for each in patterns)
        admitted = filter(None, chain(written, map(pool.admit, games)))
        return self._accepts(self.attack.play(pool, [*islice(admitted, self.attack.width(pool))]))

    def _breeds(self, pool: Pool, generations: int, scripts: bool = True) -> bool:
        """Play a few generations in a pool, and say whether one of them broke the bound."""
        breed = self.attack.breed
        return any(self._accepts(breed(pool, scripts)) for _ in range(generations))

    def _accepts(self, broken: Candidate | None) -> bool:
        if broken:
            self.attack.found.append(broken)
        return broken is not None


def _table(game: Rounds) -> Floats:
    parts = [part.reshape(len(part), -1) for part in game if part is not None]
    return np.concatenate(parts, axis=1, dtype=float)


def _decimals(game: Rounds) -> int:
    table = _table(game)
    return next((d for d in range(DIGITS + 1) if (table == table.round(d)).all()), DIGITS + 1)


def _clutter(game: Rounds) -> float:
    """Measure how hard a game is to read: its changes of rhythm, its numbers and their digits."""
    table = _table(game)
    changes = (table[1:] != table[:-1]).any(axis=1)
    surprises = changes[1:] & (table[2:] != table[:-2]).any(axis=1)
    values = np.unique(table)
    digits = sum(int((values != values.round(d)).sum()) for d in range(DIGITS + 1))
    entries = (table != 0).mean() + (table[:, 1:] != table[:, :-1]).sum() / table.size
    return float(surprises.sum() + changes.sum() / len(table) + len(values) + digits + entries)
