"""Plays back a recorded game, from any round."""

from contextlib import suppress
from dataclasses import replace
from math import ceil
from typing import Any, cast

import numpy as np

from arena.data.options import ReadOptions
from arena.play.duel import read_mind
from arena.play.feed import Feed, Mind, State
from arena.play.history import ChartLine, History, Standing, charted
from arena.players.registry import installed
from arena.players.resolve import resolve
from arena.referee.factories import Batch, LocalFactory
from arena.referee.recording import Recording
from arena.referee.referee import Referee
from arena.referee.replays import Replay
from arena.results.records import MatchRecord
from arena.rules.arrays import Floats, frozen
from arena.rules.errors import Forfeit, UsageError
from arena.sandbox.limits import Limits
from arena.window.state.jobs import in_background

MOST_MINDS = 20_000
MOST_MIND_CELLS = 1 << 22


class Playback(Feed):
    """A feed that reads a replay.

    A replay does not hold what the learner had in mind, such as its weights. If the learner is
    installed, it is run again in the background on the same labels to recover that.
    """

    def __init__(self, record: MatchRecord, replay: Replay) -> None:
        self.record, self.replay = record, replay
        self.rules = replay.rules
        self.names = {"learner": record.learner, "adversary": record.adversary}
        self.history = History(self.rules, replay)
        self.score = replay.score()
        self.history.regret = ChartLine(self.score.rounds, charted(self.score)[:, 0])
        self.length = len(self.history)
        self.state = State()
        self.minds: list[Mind] = []
        """The learner's mind after every `stride` rounds, as far as it has been recovered."""
        self.stride = 1
        self.sought: tuple[int, bool, int] | None = None
        self.closed = False

    def start(self, probe: Floats | None = None, picks_instance: bool = False) -> None:
        cells = self.rules.size + (0 if probe is None else 3 * len(probe))
        self.stride = ceil(self.length / max(1, min(MOST_MINDS, MOST_MIND_CELLS // cells)))
        self.recovery = in_background(lambda: self._recover(probe))

    def close(self) -> None:
        self.closed = True

    def seek(self, played: int, dealt: bool = False) -> None:
        """Go to the end of round `played`. With `dealt`, go on to where the next waits for its
        label.
        """
        sought = played, dealt, len(self.minds)
        if sought == self.sought:
            return
        self.sought = sought
        mark = int(self.score.rounds.searchsorted(played, side="right")) - 1
        standing = Standing.of(self.score, mark) if mark >= 0 else Standing()
        pending = None
        if dealt and played < self.length:
            pending = replace(self.history.round(played + 1), label=None, salt="")
            if self.rules.sees != "draw":
                pending = replace(pending, move=None, draw=None)
        minds, index = self.minds, played // self.stride
        self.state = State(
            played, standing, pending, mind=minds[index] if index < len(minds) else {}
        )

    def _recover(self, probe: Floats | None) -> None:
        """Run the learner again, if it is installed, and note its mind as it goes."""
        name, replay = self.record.learner, self.replay
        if not any((e.name, e.role) == (name.partition(":")[0], "learner") for e in installed()):
            self._do_without()
            return
        instances = None if replay.instances is None else replay.instances[:, None]
        recording = LocalFactory("", lambda: self._recording(instances))
        try:
            named = resolve(name, "learner", Limits())[0]
            learner = named.for_game(self.rules.game, ReadOptions())
            with learner.open(Limits()) as factory:
                batch = Batch(self.rules, 1, replay.number)
                self._follow(Referee(factory, recording, batch, self.record.seed), probe)
        except (Forfeit, UsageError):
            self._do_without()

    def _recording(self, instances: Any) -> Recording:
        recording = Recording(instances, self.replay.labels[:, None])
        cast(Any, recording).game = self.rules.game
        return recording

    def _follow(self, referee: Referee, probe: Floats | None) -> None:
        for row in range(self.length):
            if self.closed:
                return
            referee.pose()
            referee.commit()
            if row % self.stride == 0:
                if not np.allclose(referee.move[0], self.replay.moves[row], atol=1e-6):
                    self._do_without()  # Another learner of the same name played this game.
                    return
                self.minds.append(read_mind(referee, probe))
            referee.draw = frozen(self.replay.draws[row : row + 1])
            referee.reveal()
            if (row + 1) % self.stride == 0 or row + 1 == self.length:
                self._note_bound(referee)
        if self.minds and "weights" in self.minds[-1]:
            with suppress(Forfeit):  # some learners work out their trust only to predict
                referee.commit()
        self.minds.append(read_mind(referee, probe))

    def _note_bound(self, referee: Referee) -> None:
        mark = int(self.score.rounds.searchsorted(referee.round))
        if self.score.rounds[mark] == referee.round:
            best = Standing.of(self.score, mark).best_loss
            self.history.note_bound(referee.round, referee.guarantee(), best)

    def _do_without(self) -> None:
        """Give up on the learner's mind, and chart the record's final bound as a level line."""
        record, rounds = self.record, self.score.rounds
        stated = record.verdict in ("held", "violated") and record.bound_on == "expected_regret"
        self.minds = []
        self.history.bound = (
            ChartLine(rounds, np.full(len(rounds), record.bound)) if stated else ChartLine()
        )
