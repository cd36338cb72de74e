"""The one referee. It knows the order of a round, and nothing of any particular game."""

from dataclasses import replace
from typing import Any, cast

import numpy as np

from arena.referee.blocks import Block, BlockFailure, plays_in_blocks
from arena.referee.cures import add_cure
from arena.referee.factories import Batch, PlayerFactory
from arena.referee.origin import FAILURES as FAILURES
from arena.referee.recording import Recording
from arena.referee.scoring import Score, Scorer, Watcher
from arena.referee.seeds import derive
from arena.rules.arrays import Array, Floats, Ints
from arena.rules.errors import Forfeit, Role
from arena.rules.guarantee import Guarantee, per_lane
from arena.rules.players import LaneAdversary, LaneLearner, LanePlayer
from arena.rules.registry import GAMES


class Referee:
    """Plays a batch of games in lockstep. A round is `pose`, `commit`, `reveal`.

    A person can take either seat: step up to their turn, hand their player the move, and step on.
    Each step raises `Forfeit` if a player fails.

    Args:
        learner: Makes the learner.
        adversary: Makes the adversary.
        batch: The games to play.
        seed: The seed that the draws and the players' random numbers are derived from.
        marks: The rounds after which the score is wanted, besides the last of each block.
        watcher: A function that is told of each block of rounds once it is scored.
    """

    instance: Array | None
    x: Array | None
    move: Floats
    draw: Array
    shown: Floats
    y: Array

    def __init__(
        self,
        learner: PlayerFactory,
        adversary: PlayerFactory,
        batch: Batch,
        seed: int,
        marks: Ints | None = None,
        watcher: Watcher | None = None,
    ) -> None:
        self.rules = batch.rules
        self.game = GAMES[batch.rules.game](batch.rules, batch.lanes)
        self.scorer = Scorer(self.game, marks, watcher)
        self.rng = np.random.default_rng(derive(seed, "referee", batch.first))
        self.round = 0
        self.factories: dict[Role, PlayerFactory] = {"learner": learner, "adversary": adversary}
        self.learner = cast(LaneLearner, self._new_player("learner", batch, seed))
        self.adversary = cast(LaneAdversary, self._new_player("adversary", batch, seed))
        self.recorded = type(self.adversary) is Recording
        self.sees = "nothing" if self.adversary.oblivious else self.rules.sees
        if self.game.has_pseudo_regret and self.adversary.iid:
            try:
                if (means := self.adversary.true_means()) is not None:
                    self.game.hear_means(means)
            except FAILURES as error:
                raise self._blame(error, "adversary", "true_means") from error

    def pose(self) -> None:
        """The adversary picks the instance."""
        self.round += 1
        try:
            instance = self.adversary.instance()
            self.instance = instance if self.recorded else self.game.check_instance(instance)
        except FAILURES as error:
            raise self._blame(error, "adversary", "instance") from error
        self.x = self.game.x(self.instance)

    def commit(self) -> None:
        """The learner moves, and the referee draws."""
        game = self.game
        try:
            self.move = game.check_move(self.learner.predict(self.x))
        except FAILURES as error:
            raise self._blame(error, "learner", "predict") from error
        self.draw = game.draw(self.move, self.rng)
        if self.sees == "odds":
            self.shown = game.show_odds(self.move)
        elif self.sees == "draw":
            self.shown = game.show_draw(self.move, self.draw)
        else:
            self.shown = game.nothing

    def reveal(self) -> None:
        """The adversary gives the label, the round is scored, and both sides learn."""
        game, x, draw = self.game, self.x, self.draw
        try:
            label = self.adversary.reveal(x, self.shown)
            self.y = y = game.settle(x, label if self.recorded else game.check_label(label))
        except FAILURES as error:
            raise self._blame(error, "adversary", "reveal") from error
        self.scorer.add(self.instance, self.move, draw, y)
        try:
            self.learner.update(x, game.feedback(draw, y))
            self.learner.observe_draw(draw)
        except FAILURES as error:
            raise self._blame(error, "learner", "update") from error
        try:
            self.adversary.update(x, y)
            if self.rules.sees != "nothing":
                self.adversary.observe_draw(draw)
        except FAILURES as error:
            raise self._blame(error, "adversary", "update") from error

    def play_until(self, last: int) -> None:
        """Play on to the end of round `last`."""
        if plays_in_blocks(self.game, self.learner, self.adversary):
            self._play_blocks(cast(Recording, self.adversary), last)
        for _ in range(self.round, last):
            self.pose()
            self.commit()
            self.reveal()

    def play(self) -> Score:
        """Play the remaining rounds."""
        self.play_until(self.rules.rounds)
        self._ask("learner", "finish")
        self._ask("adversary", "finish")
        return self.score()

    def score(self) -> Score:
        """Return the score of the rounds so far."""
        return self.scorer.score()

    def guarantee(self) -> Guarantee | None:
        """Return the learner's claim about the rounds so far, with a bound for each lane."""
        try:
            claim = per_lane(self.learner.guarantee(), self.game.lanes)
        except FAILURES as error:
            raise self._blame(error, "learner", "guarantee") from error
        if claim and claim.needs_iid and not self.adversary.iid:
            cause = "the adversary does not declare its rounds i.i.d."
            return replace(claim, void=np.ones(self.game.lanes, dtype=bool), void_because=cause)
        return claim

    def mind(self, points: Floats | None = None) -> dict[str, Floats]:
        """Return what the learner lets the window draw, as `Learner.mind` describes it."""
        return cast(dict[str, Floats], self._ask("learner", "mind", points))

    def _play_blocks(self, recording: Recording, last: int) -> None:
        """Play up to round `last`, checking, drawing and scoring many rounds at a time."""
        self.scorer.score()
        while self.round < last:
            block = Block(self.game, recording, last - self.round)
            try:
                self.scorer.add_block(block.play(self.learner, self.rng))
            except BlockFailure as failure:
                self.round += failure.row + 1
                raise self._blame(failure.error, "learner", failure.method) from failure.error
            self.round += len(block.labels)

    def _new_player(self, role: Role, batch: Batch, seed: int) -> LanePlayer:
        factory = self.factories[role]
        try:
            return factory.player(batch, derive(seed, role, factory.name, batch.first))
        except FAILURES as error:
            raise self._blame(error, role, "start") from error

    def _ask(self, role: Role, method: str, *arguments: Any) -> Any:
        try:
            return getattr(getattr(self, role), method)(*arguments)
        except FAILURES as error:
            raise self._blame(error, role, method) from error

    def _blame(self, error: BaseException, role: Role, method: str) -> Forfeit:
        forfeit = self.factories[role].origin.blame(error, method)
        forfeit.role = role
        forfeit.round = forfeit.round or self.round or None
        add_cure(forfeit, self.rules.game)
        return forfeit
