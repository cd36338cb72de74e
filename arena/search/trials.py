"""Plays a search's games against the learner, within a plugin's limits of time and memory."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Any, Self

import numpy as np

from arena.players.spec import PlayerSpec
from arena.referee.factories import Batch, PlayerFactory, split
from arena.referee.match import most_lanes
from arena.referee.origin import SourceLocation
from arena.referee.referee import Referee
from arena.referee.scoring import Moves, Score, Watcher
from arena.referee.seeds import derive
from arena.rules.arrays import Array, Floats, exceeds
from arena.rules.errors import Forfeit
from arena.rules.players import LanePlayer
from arena.rules.values import Rules
from arena.sandbox.limits import Limits
from arena.search.player import ScriptFactory
from arena.search.tactics import Script, Tactics

MOST_LANES = 512
ALLOWANCE = 3
"""A whole search may use this many times a plugin's time limit, by the plugin's own clock."""
RESOLUTION = 0.02
"""A plugin's clock may be behind by this many seconds."""
FEWEST_GAMES = 12
"""The search plays this many games at each length, even when the time has run out."""

Rounds = tuple[Array | None, Array]
"""The instances and the labels of one game."""
Watch = Callable[[Moves, slice, slice], None]
"""A function that is given each block of moves, with the rounds and the games that it holds."""
Ended = Callable[[Referee, slice], None]
"""A function that is given each batch's referee at the end, with the games of the batch."""


class Trials:
    """Plays games against a separate copy of the learner, so that none can spoil the real match.

    A plugin's limits are meant for the `repeat` games of its match. Wider batches are quicker, so
    they are tried where they seem to fit, but only a batch of the match's own size can forfeit.
    """

    def __init__(
        self,
        learner: PlayerSpec,
        rules: Rules,
        repeat: int,
        seed: int,
        limits: Limits,
        cores: int = 1,
    ) -> None:
        self.learner, self.rules, self.seed, self.limits = learner, rules, seed, limits
        self.repeat, self.widest, self.cores = repeat, MOST_LANES, cores
        self.randomized = False
        """Whether the same past has ever got different moves from the learner."""
        self.hurried = False
        """Whether the time ran out before the search did."""
        self.factory: PlayerFactory | None = None
        self.stack = ExitStack()
        self.pace: float | None = None
        """The seconds that a confined plugin took for one round of one game."""
        self.stop: int | None = None
        self.breaking: Script | None = None
        """A script that was seen to break the learner's bound, while a game was being solved."""
        self.spent, self.played, self.calls = 0.0, 0, 0
        self.allow(1.0)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: Any) -> None:
        self.stack.__exit__(*raised)

    def allow(self, share: float) -> None:
        """Begin a stage of the search, which may run until this share of all the time is gone."""
        self.deadline = share * ALLOWANCE * self.limits.seconds
        self.played = 0

    def has_time_for(self, rounds: int) -> bool:
        """Say whether the learner can play this many rounds, over all games, within this stage."""
        return self.pace is None or self.spent + self.pace * rounds < self.deadline

    def figures(
        self, tactics: Tactics, scripts: Sequence[Script], watch: Watch | None = None
    ) -> list[float]:
        """Return what each script forces in one game. The list is shorter if the time runs out."""
        batches = self.batches(
            tactics, len(scripts), lambda lanes: ScriptFactory(tactics, scripts[lanes]), watch
        )
        return [figure for batch in batches for figure in batch.tolist()]

    def games(self, tactics: Tactics, scripts: Sequence[Script]) -> list[Rounds]:
        """Play each script once, and return its rounds. A few are played even if time
        has run out.
        """
        blocks: list[list[Rounds]] = [[] for _ in scripts]

        def watch(block: Moves, rows: slice, lanes: slice) -> None:
            for lane, own in enumerate(blocks[lanes]):
                instances = None if block.instance is None else block.instance[:, lane].copy()
                if rows.start == 0:  # A batch that was too wide is played again.
                    own.clear()
                own.append((instances, block.label[:, lane].copy()))

        self.played = 0
        self.figures(tactics, scripts, watch)
        return [_joined(own) for own in blocks if own]

    @contextmanager
    def stopping(self, rounds: int) -> Iterator[None]:
        """Break off every game within the block after this many rounds."""
        self.stop = rounds
        try:
            yield
        finally:
            self.stop = None

    def batches(
        self,
        tactics: Tactics,
        games: int,
        adversary: Callable[[slice], PlayerFactory],
        watch: Watch | None = None,
        ended: Ended | None = None,
    ) -> Iterator[Floats]:
        """Play games until the time runs out, and yield their figures a batch at a time.

        Args:
            tactics: Gives the rules of the games, and how they are scored.
            games: The number of games.
            adversary: Returns the adversary for a slice of the games.
            watch: Is given every block of moves.
            ended: Is given each batch's referee when the batch is over.
        """
        first, seed = 0, self._seed()
        if self._learner_factory().guards and self.pace is None and not self.stop:
            few = slice(0, min(games, self.repeat, 8))
            self._play(tactics, adversary(few), few, derive(seed, "pace"))
        while first < games:
            width = self._width(tactics.rules, games - first)
            if not width:
                self.hurried = True
                return
            lanes = slice(first, first + width)
            try:
                figures = self._play(tactics, adversary(lanes), lanes, seed, watch, ended)
            except Forfeit as forfeit:
                if forfeit.status not in ("timeout", "memory") or width <= self.repeat:
                    raise
                self.widest = max(self.repeat, width // 4)
                continue
            first, self.played = lanes.stop, self.played + width
            yield figures

    @contextmanager
    def refereeing(
        self,
        told: Rules,
        batch: Batch,
        adversary: PlayerFactory,
        watcher: Watcher,
        seed: int | None = None,
    ) -> Iterator[Referee]:
        """Set up one batch, in which the learner is told the rules `told`, and count its time."""
        factory = self._learner_factory()
        factory.restart_clock()
        try:
            seed = self._seed() if seed is None else seed
            yield Referee(MatchRulesFactory(factory, told), adversary, batch, seed, None, watcher)
        except Forfeit as forfeit:
            if forfeit.status == "timeout":
                self.spent += self.limits.seconds
            self.stack.close()  # The plugin's process may be gone.
            self.factory = None
            raise
        self.spent += factory.seconds_used()

    def _width(self, rules: Rules, games: int) -> int:
        """Return how many of these games to play at once, or 0 if there is no time for more."""
        width = split(rules, min(games, self.widest, most_lanes(self._learner_factory(), rules)))[
            0
        ].lanes
        if self.pace is None:
            return width
        each = self.pace * rules.rounds
        fitting = max(self.repeat, int(self.limits.seconds / 2 / each))
        affordable = max(FEWEST_GAMES - self.played, int((self.deadline - self.spent) / each), 0)
        return min(width, fitting, affordable)

    def _seed(self) -> int:
        self.calls += 1
        return derive(self.seed, "search", self.calls)

    def _learner_factory(self) -> PlayerFactory:
        """Return the learner's factory. It is opened on first use, and again after a forfeit."""
        if self.factory is None:
            opened = self.learner.open_spread(self.limits, self.cores)
            self.factory = self.stack.enter_context(opened)
        return self.factory

    def _play(
        self,
        tactics: Tactics,
        adversary: PlayerFactory,
        lanes: slice,
        seed: int,
        watch: Watch | None = None,
        ended: Ended | None = None,
    ) -> Floats:
        """Play one batch, note the learner's pace and any randomness, and return the figures."""
        factory, width, rounds = (
            self._learner_factory(),
            lanes.stop - lanes.start,
            tactics.rules.rounds,
        )
        alike = np.ones(width - 1, dtype=bool)

        def hear(block: Moves, score: Score) -> None:
            for rows in (slice(4), slice(4, None)):  # Most lanes part ways in the first rounds.
                part = Moves(*(None if array is None else array[rows] for array in block))  # type: ignore[arg-type]
                self.randomized = self.randomized or _moves_differ(part, alike)
            if watch:
                end = int(score.rounds[-1])
                watch(block, slice(end - len(block.label), end), lanes)

        told = self.rules if rounds == self.rules.rounds else replace(self.rules, rounds=rounds)
        batch, before = Batch(tactics.judged(), width, lanes.start), self.spent
        with self.refereeing(told, batch, adversary, hear, seed) as referee:
            if self.stop:
                referee.play_until(self.stop)
            score = referee.score() if self.stop else referee.play()
            if ended:
                ended(referee, lanes)
        if factory.guards and not self.stop:
            self.pace = (self.spent - before + RESOLUTION) / (width * rounds)
        return np.asarray((score.counted_loss if score.regret is None else score.regret)[-1])


class MatchRulesFactory(PlayerFactory):
    """Makes the learner under the match's rules, whichever rules the search scores the game by.

    The name is fixed because it goes into the seed: a renamed learner meets the same search.
    """

    name = "learner"

    def __init__(self, factory: PlayerFactory, rules: Rules) -> None:
        self.factory, self.rules = factory, rules

    @property
    def origin(self) -> SourceLocation:  # type: ignore[override]
        return self.factory.origin

    def player(self, batch: Batch, seed: int) -> LanePlayer:
        return self.factory.player(replace(batch, rules=self.rules), seed)


def _joined(blocks: list[Rounds]) -> Rounds:
    instances = [part for part, _ in blocks if part is not None]
    return np.concatenate(instances) if instances else None, np.concatenate([y for _, y in blocks])


def _moves_differ(block: Moves, alike: Array) -> bool:
    """Say whether neighbouring lanes with the same past moved differently.

    `alike[i]` says that lanes i and i + 1 have had the same past so far, and is updated here.
    """
    if not len(lanes := alike.nonzero()[0]) or not len(block.label):
        return False

    def equal(rows: Array, close: bool = False) -> Array:
        left, right = rows[:, lanes], rows[:, lanes + 1]
        same = ~exceeds(np.abs(left - right), 0) if close else left == right
        return np.asarray(same.reshape(len(rows), len(lanes), -1).all(axis=2))

    posed = True if block.instance is None else equal(block.instance)
    history = np.logical_and.accumulate(posed & equal(block.label))
    past = np.vstack([np.ones(len(lanes), dtype=bool), history[:-1]]) & posed
    alike[lanes] = history[-1]
    return bool((past & ~equal(block.move, close=True)).any())
