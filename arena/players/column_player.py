"""Self-play: a second learner takes the adversary's seat, as the column player of a matrix game."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any, cast

import numpy as np

from arena.data.options import ReadOptions
from arena.players.fingerprints import source_hash
from arena.players.spec import PlayerSpec
from arena.referee.curves import spread_marks
from arena.referee.factories import Batch, PlayerFactory
from arena.rules.adapters import start_player
from arena.rules.arrays import Floats, frozen
from arena.rules.errors import UsageError
from arena.rules.matrices import Equilibrium, MatrixGame, Orbit, duality_gap
from arena.rules.players import LaneAdversary, LaneLearner, LanePlayer
from arena.rules.registry import GAMES
from arena.rules.values import Rules
from arena.sandbox.limits import Limits

GAME = "experts"
"""A matrix game is played as this game, in which each row or column is an expert."""
MOST_ORBIT_CELLS = 20_000
NEITHER_MOVED = (
    "Neither moved, as happens when both start at an equilibrium. Start one elsewhere, as in "
    "hedge:prior=0.75,0.25, or try --matrix asymmetric."
)


@dataclass(frozen=True, eq=False)
class ColumnPlayer(PlayerSpec):
    """An adversary that is really a learner, which plays the columns of a matrix game."""

    learner: PlayerSpec
    matrix: MatrixGame

    @classmethod
    def of(cls, learner: PlayerSpec, matrix: MatrixGame) -> "ColumnPlayer":
        """Return the adversary in which this learner plays the matrix's columns."""
        return cls(learner.name, "adversary", learner, matrix)

    @property
    def games(self) -> tuple[str, ...]:
        return (GAME,)

    @property
    def installed(self) -> bool:
        return self.learner.installed

    @property
    def fingerprint(self) -> str:
        matrix = repr((self.matrix.costs.tolist(), self.matrix.description)).encode()
        return self.learner.fingerprint + sha256(matrix + source_hash(__name__)).hexdigest()

    @property
    def options_used(self) -> frozenset[str]:
        return self.matrix.options_used | {"repeat"}

    def for_game(self, game: str, reading: ReadOptions) -> "ColumnPlayer":
        return replace(self, learner=self.learner.for_game(game, reading))

    def arrange(self, rules: Rules, seed: int) -> Rules:
        if rules.game != GAME or rules.sees != "odds":
            raise UsageError(f"--matrix is for two learners of {GAME} who see each other's odds")
        return replace(rules, size=len(self.matrix.costs), names=self.matrix.rows)

    def what_was_read(self, rules: Rules) -> str:
        return self.matrix.description

    def objection(self, rules: Rules) -> str:
        if GAME in self.learner.games:
            return ""
        return f"--matrix needs learners of {GAME}, and {self.name} is not one"

    def supports(self, rules: Rules, limits: Limits) -> bool:
        return self.learner.supports(_for_columns(rules, self.matrix), limits)

    @contextmanager
    def open(self, limits: Limits) -> Iterator[PlayerFactory]:
        with self.learner.open(limits) as factory:
            yield ColumnFactory(factory, self.matrix)


def _for_columns(rules: Rules, game: MatrixGame) -> Rules:
    return replace(rules, size=game.costs.shape[1], names=game.columns)


class ColumnFactory(PlayerFactory):
    """Makes the column players, and afterwards reports on both sides' strategies."""

    def __init__(self, factory: PlayerFactory, game: MatrixGame) -> None:
        self.factory, self.game, self.matrix = factory, game, game.costs
        self.name, self.origin, self.guards = factory.name, factory.origin, factory.guards
        self.players: dict[int, _Column] = {}

    @property
    def output(self) -> str:  # type: ignore[override]
        return self.factory.output

    @property
    def explanation(self) -> str:  # type: ignore[override]
        latest = self.orbit().latest
        return NEITHER_MOVED if len(latest) > 1 and np.ptp(latest, axis=0).max() < 1e-12 else ""

    def restart_clock(self) -> None:
        self.factory.restart_clock()

    def player(self, batch: Batch, seed: int) -> LanePlayer:
        own = replace(batch, rules=_for_columns(batch.rules, self.game))
        learner = cast(LaneLearner, self.factory.player(own, seed))
        column = self.players[batch.first] = _Column(learner, self.factory, self.matrix)
        # Use another seed, so that the draws differ from the learner's own random numbers.
        return start_player(lambda: column, batch.rules, batch.lanes, seed + 1)

    def equilibrium(self) -> Equilibrium:
        """Return how near the two sides' average strategies came to an equilibrium."""
        averages = np.concatenate([column.totals / column.t for column in self.players.values()])
        p, q = np.split(averages, [len(self.matrix)], axis=1)
        gap = duality_gap(self.matrix, p, q).mean()
        value = np.einsum("li,ij,lj->l", p, self.matrix, q).mean()
        row, column = (tuple(side.mean(axis=0).tolist()) for side in (p, q))
        return Equilibrium(float(gap), float(value), row, column)

    def orbit(self) -> Orbit:
        """Return the path of both sides' strategies through the first game."""
        first = self.players[0]
        rounds, latest, average = map(np.array, zip(*first.orbit, strict=True))
        return Orbit(rounds.astype(float), latest, average, self.game)


class _Column(LaneAdversary):
    """Wraps the column's learner as an adversary.

    Both sides move, and then the row is told its costs Cq, and the column its costs 1 − Cᵀp.
    """

    game = GAME

    def __init__(self, learner: LaneLearner, factory: PlayerFactory, matrix: Floats) -> None:
        self.learner, self.factory, self.matrix = learner, factory, matrix

    def start(self) -> None:
        self.experts = GAMES[GAME](self.learner.rules, self.lanes)
        self.totals = self.zeros(sum(self.matrix.shape))
        self.t = 0
        points = max(50, MOST_ORBIT_CELLS // sum(self.matrix.shape))
        self.marks = {*spread_marks(self.rules.rounds, points).tolist()}
        self.orbit: list[tuple[int, Floats, Floats]] = []

    def reveal(self, x: Any, shown: Floats) -> Floats:
        try:
            q = self.experts.check_move(self.learner.predict(None))
        except Exception as error:
            raise self.factory.origin.blame(error, "predict") from error
        self.learner.update(None, frozen((1 - shown @ self.matrix).clip(0, 1)))
        self.learner.observe_draw(self.experts.draw(q, self.rng))
        both = np.concatenate([shown, q], axis=1)
        self.totals += both
        self.t += 1
        if self.t in self.marks:
            self.orbit.append((self.t, both[0].copy(), self.totals[0] / self.t))
        return np.asarray(q @ self.matrix.T)

    def finish(self) -> None:
        self.learner.finish()
