"""Plays one game a step at a time: it runs until it needs the person, and then waits."""

from collections.abc import Generator
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Any, cast

import numpy as np

from arena.play.commitments import new_salt, seal
from arena.play.feed import Feed, Mind, Question, State
from arena.play.history import History, Round, Standing, first_lane
from arena.play.person import Person, PersonAsAdversary
from arena.referee.anytime import AnytimeCheck
from arena.referee.factories import PlayerFactory
from arena.referee.match import Totals
from arena.referee.referee import Referee
from arena.rules.arrays import Floats
from arena.rules.errors import Forfeit, UsageError
from arena.tournament.plan import Pairing
from arena.tournament.play import open_factory

Answers = dict[Question, Any]
Steps = Generator[None, Answers, Any]
"""A part of a game, which yields whenever it waits, and is sent the person's answers."""


class Duel(Feed):
    """A game in progress, in which one side of the pairing may be a `Person`.

    If neither side is, each `step` plays a round. `state` is only ever replaced whole, so one
    thread may play while another draws.
    """

    def __init__(self, pairing: Pairing) -> None:
        self.pairing, self.rules = pairing, pairing.rules
        self.names = {"learner": pairing.learner.name, "adversary": pairing.adversary.name}
        sides = pairing.learner, pairing.adversary
        self.seat = next((side.role for side in sides if isinstance(side, Person)), None)
        self.history = History(self.rules)
        self.state = State()
        self.over = False
        self.totals: Totals | None = None
        """The figures that a results file needs, or None before round 1."""
        self.failure: Forfeit | None = None
        self.answers: list[Answers] = []
        """What the person answered in each finished round."""
        self.skipped = 0
        """How many rounds at the end were played for the person, since they could not matter."""
        self.undone = False
        """True if a round of this game has ever been taken back."""
        self.picks_instance = False
        self._factories: list[PlayerFactory] = []
        self._answers: Answers = {}
        self._steps = self._play()

    @property
    def output(self) -> str:
        """Everything that plugin files have printed in this game."""
        return "".join(factory.output for factory in self._factories)

    @property
    def posed(self) -> bool:
        """True if the person has chosen this round's instance, and has yet to label it."""
        return self.picks_instance and self.state.asks == "label"

    @property
    def can_undo(self) -> bool:
        """True if the person has made a move, and no player has failed."""
        return bool(self.seat and (self.state.played or self.posed) and not self.state.error)

    def start(self, probe: Floats | None = None, picks_instance: bool = False) -> None:
        self._probe = probe
        self.picks_instance = picks_instance and self.seat == "adversary"
        next(self._steps, None)

    def give(self, answers: Answers) -> None:
        """Play on with the person's answers. An answer that comes at the wrong time is dropped."""
        with suppress(StopIteration):
            self._steps.send(dict(answers))

    def step(self) -> None:
        """Play one round of a game between two machines."""
        self.give({})

    def undo(self) -> "Duel":
        """Close this game, and return one that stands before the person's last move.

        No player can be wound back, so the earlier rounds are played again with the same coins.
        """
        kept = self.state.played if self.posed else self.state.played - self.skipped - 1
        self.close()
        earlier = Duel(self.pairing)
        earlier.undone = True
        earlier.start(self._probe, self.picks_instance)
        for answers in self.answers[:kept]:
            earlier.give(answers)
        earlier.history.salts = self.history.salts[: earlier.state.played]
        return earlier

    def close(self) -> None:
        self._steps.close()

    def _play(self) -> Steps:
        try:
            with ExitStack() as stack:
                referee = self._open_players(stack)
                if self.picks_instance:
                    self._publish(mind=read_mind(referee, self._probe))
                while referee.round < self.rules.rounds:
                    if self.seat is None:
                        yield
                    yield from self._play_round(referee)
                self._read_last_trust(referee)
        except Forfeit as forfeit:
            self.failure = forfeit
            self._publish(error=str(forfeit), at_fault=forfeit.role, asks=None)
        except (UsageError, OSError) as error:
            self._publish(error=str(error), asks=None)
        finally:
            self.over = True

    def _open_players(self, stack: ExitStack) -> Referee:
        pairing = self.pairing
        for player in (pairing.learner, pairing.adversary):
            self._factories.append(open_factory(stack, player, pairing.limits))
        learner, adversary = self._factories
        batch = replace(adversary.batches(self.rules, 1)[0], lanes=1)
        self.rules = self.history.rules = batch.rules
        self._anytime = AnytimeCheck(batch.rules.rounds)
        return Referee(learner, adversary, batch, pairing.seed)

    def _play_round(self, referee: Referee) -> Steps:
        person = cast(PersonAsAdversary, getattr(referee, self.seat or "adversary"))
        given: Answers = {}
        if self.picks_instance:
            given["instance"] = yield from self._ask("instance")
        if self.seat:
            person.answer = given.get("instance")
        referee.pose()
        now = Round(referee.round, first_lane(referee.instance), first_lane(referee.x))
        if self.seat == "learner":
            self._publish(pending=now)
            person.answer = given["move"] = yield from self._ask("move")
        referee.commit()
        salt = new_salt() if self.seat else ""
        move, draw = first_lane(referee.move), first_lane(referee.draw)
        mind = read_mind(referee, self._probe)
        # The mind would give the odds away, so where they are hidden it is a round behind.
        secret = self.rules.sees == "nothing"
        if self.seat == "adversary":
            shown = None if secret else first_lane(referee.shown)
            pending = replace(now, shown=shown, seal=seal(draw, salt))
            if self.rules.sees == "draw":
                pending = replace(pending, move=move, draw=draw)
            self._publish(pending=pending, mind=self.state.mind if secret else mind)
            person.answer = given["label"] = yield from self._ask_label(referee)
        referee.reveal()
        if self.seat:
            self.answers.append(given)
        self._record(referee, replace(now, move=move, draw=draw, salt=salt), mind)
        if not secret:
            self._publish(mind=read_mind(referee, self._probe))

    def _record(self, referee: Referee, played: Round, mind: Mind) -> None:
        totals, standing = Totals.of(referee), Standing.of(referee.score())
        self.history.add(replace(played, label=first_lane(referee.y)))
        self.history.regret.append(played.number, standing.regret)
        self.history.note_bound(played.number, totals.guarantee, standing.best_loss)
        totals.add_to(self._anytime, self.rules.sees)
        self.totals = replace(totals, breach=self._anytime.breach())
        self.state = State(played.number, standing, mind=mind)

    def _read_last_trust(self, referee: Referee) -> None:
        """Ask the learner for one more move, which is not played, to bring its trust up to date.

        Some learners work out their trust only when they predict. The game has been scored by now,
        so it does not matter if the learner refuses to go past its end.
        """
        if "weights" in self.state.mind:
            with suppress(Forfeit):
                referee.commit()
                self._publish(mind=read_mind(referee, self._probe))

    def _ask_label(self, referee: Referee) -> Steps:
        while True:
            label = yield from self._ask("label")
            if referee.game.allows(referee.x, np.array([label])).all():
                return label
            self._publish(refused=label)

    def _ask(self, question: Question) -> Steps:
        while question not in self._answers:
            self._publish(asks=question)
            self._answers = yield
            self._publish(asks=None, refused=None)
        answer = self._answers.pop(question)
        if question != "instance":
            self._answers = {}
        return answer

    def _publish(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)


def read_mind(referee: Referee, probe: Floats | None) -> Mind:
    """Return those parts of the learner's mind that can be drawn: finite rows of the
    right length.
    """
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
