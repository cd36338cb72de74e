"""A game with a person in one seat. A thread of its own steps the referee, so nothing can hang."""

import time
from concurrent.futures import Future, wait
from contextlib import ExitStack
from dataclasses import replace
from queue import Empty, SimpleQueue
from typing import Any, cast

import numpy as np

from arena.play.commitments import new_salt, seal
from arena.play.feed import Feed, Mind, Question, State
from arena.play.history import History, Round, Standing, first_lane
from arena.play.person import PersonAsAdversary, seat_of
from arena.referee.match import Totals
from arena.referee.referee import Referee
from arena.rules.arrays import Floats
from arena.rules.errors import Forfeit, Role, UsageError
from arena.rules.games.binary import Binary
from arena.tournament.plan import Pairing
from arena.tournament.play import sit
from arena.window.state.jobs import in_background
from arena.window.state.saving import SavedGame

PAUSE = 0.25
LONGEST_UNSAVED = 2.0
"""Seconds: a game is saved at every pause, and this often without one."""


class Left(Exception):
    """The person has gone."""


class Session(Feed):
    def __init__(self, pairing: Pairing, saved: SavedGame | None = None) -> None:
        """One side of the pairing is a `Person`."""
        self.pairing, self.saved = pairing, saved
        self.rules = pairing.rules
        self.names = {"learner": pairing.learner.name, "adversary": pairing.adversary.name}
        self.seat = seat_of(pairing)
        self.history = History(self.rules)
        self.state = State()
        self.unsaved = ""
        """Why the game could not be saved; it goes on regardless."""
        self._inbox: SimpleQueue[dict[Question, Any] | None] = SimpleQueue()
        self._answers: dict[Question, Any] = {}
        self._totals: Totals | None = None
        self._saved_at = time.monotonic()
        self._heard = self._given = 0
        self._thread: Future[None] | None = None

    def start(self, probe: Floats | None = None, picks_instance: bool = False) -> None:
        self.probe = probe
        self.picks_instance = picks_instance and self.seat == "adversary"
        self._thread = in_background(self._run)

    @property
    def listening(self) -> bool:
        """Whether it has used all that it was given, and waits for the person."""
        return self._heard == self._given and self.state.asks is not None

    @property
    def over(self) -> bool:
        """Whether the game has ended, in whatever way, and been saved."""
        if self._thread and self._thread.done():
            self._thread.result()
            return True
        return False

    def give(self, answers: dict[Question, Any]) -> None:
        """The person's answers for one round. Those that come at the wrong time are dropped."""
        self._given += 1
        self._inbox.put(answers)

    def close(self, seconds: float = 0.0) -> None:
        """Give it so long to play what was given, and save.

        A player that hangs is left to its time limit.
        """
        self._inbox.put(None)
        if self._thread and self._given:
            wait([self._thread], seconds)

    def _run(self) -> None:
        try:
            with ExitStack() as stack:
                learner = sit(stack, self.pairing.learner, self.pairing.limits)
                adversary = sit(stack, self.pairing.adversary, self.pairing.limits)
                batch = replace(adversary.batches(self.rules, 1)[0], lanes=1)
                self.rules = self.history.rules = batch.rules
                referee = Referee(learner, adversary, batch, self.pairing.seed)
                self._publish(mind=read_mind(referee, self.probe) if self.picks_instance else {})
                while referee.round < self.rules.rounds:
                    self._play_round(referee)
        except Forfeit as forfeit:
            self._publish(error=str(forfeit), at_fault=forfeit.role, asks=None)
        except UsageError as error:
            self._publish(error=str(error), asks=None)
        except Left:
            pass
        finally:
            self._save()
            if self.saved:
                self.saved.close()

    def _play_round(self, referee: Referee) -> None:
        person = cast(PersonAsAdversary, getattr(referee, cast(Role, self.seat)))
        person.answer = self._ask("instance") if self.picks_instance else None
        referee.pose()
        now = Round(referee.round, first_lane(referee.instance), first_lane(referee.x))
        if self.seat == "learner":
            self._publish(pending=now)
            person.answer = self._ask("move")
        referee.commit()
        salt, draw = new_salt(), first_lane(referee.draw)
        mind = read_mind(referee, self.probe)
        # The mind would give the odds away, so where they are hidden it is a round behind.
        secret = self.rules.sees == "nothing"
        if self.seat == "adversary":
            shown = None if secret else first_lane(referee.shown)
            pending = replace(now, shown=shown, seal=seal(draw, salt))
            if self.rules.sees == "draw":
                pending = replace(pending, move=first_lane(referee.move), draw=draw)
            self._publish(pending=pending, mind=self.state.mind if secret else mind)
            person.answer = self._ask_label(referee)
        referee.reveal()
        move, label = first_lane(referee.move), first_lane(referee.y)
        totals, standing = Totals.of(referee), Standing.of(referee.score())
        self.history.add(replace(now, move=move, draw=draw, label=label, salt=salt))
        self.history.regret.append(now.number, standing.regret)
        self.history.note_bound(now.number, totals.guarantee, standing.best_loss)
        self._totals = totals
        self.state = State(now.number, standing, mind=mind)
        if not secret:
            self._publish(mind=read_mind(referee, self.probe))
        if time.monotonic() - self._saved_at > LONGEST_UNSAVED:
            self._save()

    def _ask_label(self, referee: Referee) -> Any:
        while True:
            label, game = self._ask("label"), referee.game
            if not self.rules.realizable or cast(Binary, game).allows(
                cast(Any, referee.x), np.array([label])
            ):
                return label
            self._publish(refused=label)

    def _ask(self, question: Question) -> Any:
        while question not in self._answers:
            self._publish(asks=question)
            self._answers = self._listen()
            self._publish(asks=None, refused=None)
            self._heard += 1
        answer = self._answers.pop(question)
        if question != "instance":
            self._answers = {}
        return answer

    def _listen(self) -> dict[Question, Any]:
        try:
            answers = self._inbox.get(timeout=PAUSE)
        except Empty:
            self._save()
            answers = self._inbox.get()
        if answers is None:
            raise Left
        return answers

    def _save(self) -> None:
        totals, self._totals = self._totals, None
        if totals and self.saved:
            try:
                self.saved.save(self.history.replay(), totals)
            except (UsageError, OSError) as error:
                self.unsaved = str(error)
            self._saved_at = time.monotonic()

    def _publish(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)


def read_mind(referee: Referee, probe: Floats | None) -> Mind:
    """The part of the learner's mind that can be drawn: finite numbers, as many as are due."""
    due = {"weights": referee.rules.size, "trust": 2}
    mind = {}
    for name, values in referee.mind(probe).items():
        try:
            row = np.array(values, dtype=float)
        except (TypeError, ValueError):
            continue
        length = due.get(name, -1 if probe is None else len(probe))
        if row.shape == (length,) and np.isfinite(row).all():
            mind[name] = row
    return mind
