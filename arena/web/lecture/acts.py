"""The three acts, and one student's game in one of them. The student is always the adversary."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import isclose

from msgspec import structs

from arena.play.cast import HEDGE, MIND_READER, Character
from arena.play.duel import Duel
from arena.play.par import par
from arena.play.person import Person
from arena.play.views import Plotline
from arena.play.words import plain, say
from arena.results.records import Heading
from arena.rules.traits import Measure
from arena.rules.values import Sees
from arena.tournament.plan import DivisionPlan, plan_match
from arena.tournament.settings import settings_from


@dataclass(frozen=True)
class LectureAct:
    """One act: a game of `binary` that every student plays against a copy of the same learner."""

    key: str
    """The name of the act's table under `lecture` in the words, and of its results' division."""
    learner: Character
    sees: Sees
    rounds: int
    measure: Measure
    """The learner's figure that is the student's score."""

    def say(self, name: str, **values: object) -> str:
        """Return one of the act's lines in the current language, with its blanks filled in."""
        return say(f"lecture.{self.key}.{name}", rounds=self.rounds, **values)

    @cached_property
    def division(self) -> DivisionPlan:
        """The plan of one game in this act."""
        options = {"game": "binary", "repeat": 1, "rounds": self.rounds, "sees": self.sees}
        plan = plan_match(
            self.learner.strategy, Person.playing("adversary"), settings_from(options)
        )
        return plan.divisions[0]

    @property
    def heading(self) -> Heading:
        """The division's heading, with which a report ranks the students as the projector did."""
        heading = self.division.heading
        traits = replace(heading.traits, ranked_by=self.measure)
        return structs.replace(heading, name=self.key, traits=traits)

    @cached_property
    def par(self) -> float | None:
        """The score that the exploiter reaches in this act, if it has one."""
        return par(self.division.pairings[0])

    @property
    def mark(self) -> Plotline:
        """The line that scores are drawn against."""
        rounds, values = self._mark
        return Plotline(plain(self.say("mark")), rounds, values, "bound", dashed=True)

    @cached_property
    def _mark(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        """The mark's points: half of the rounds or, if only the odds show, the learner's bound."""
        if self.sees != "odds":
            return (0, self.rounds), (0, self.rounds / 2)
        rehearsal = Attempt(self, seed=0)
        while not rehearsal.duel.over:
            rehearsal.play(0)
        rounds, values = rehearsal.duel.history.bound.until(self.rounds)
        return tuple(rounds.tolist()), tuple(values.tolist())


# The first act counts mistakes, since a run of zeros forces more regret than most people do.
RANDOM = LectureAct("random", MIND_READER, "nothing", 50, "mistakes")
SEEN = LectureAct("seen", HEDGE, "draw", 30, "regret")
HIDDEN = LectureAct("hidden", HEDGE, "odds", 30, "regret")
ACTS = RANDOM, SEEN, HIDDEN


class Attempt:
    """One student's game in one act."""

    def __init__(self, act: LectureAct, seed: int) -> None:
        self.act = act
        self.pairing = replace(act.division.pairings[0], seed=seed)
        self.labels: list[int] = []
        self.scores = [0.0]
        """The student's score after each number of rounds."""
        self.mistakes = 0.0
        self._duel: Duel | None = None

    @property
    def duel(self) -> Duel:
        """The game in progress, which is set up on first use."""
        return self._duel or self.deal()

    @property
    def played(self) -> int:
        """The number of rounds played so far."""
        return len(self.labels)

    @property
    def over(self) -> bool:
        """True once the act's last round has been played."""
        return self.played == self.act.rounds

    @property
    def score(self) -> float:
        """The student's score so far."""
        return self.scores[-1]

    def deal(self) -> Duel:
        """Set up the game and return it. In a resumed lecture, the earlier labels are replayed."""
        self._duel = Duel(self.pairing)
        self._duel.start()
        for label in self.labels:
            self._duel.give({"label": label})
        return self._duel

    def play(self, label: int) -> None:
        """Play one round with the student's label."""
        self.duel.give({"label": label})
        self.add_round(label, *self._outcome())

    def add_round(self, label: int, score: float, mistakes: float) -> None:
        """Record a round without playing it, given the score and the mistakes after it."""
        self.labels.append(label)
        self.scores.append(score)
        self.mistakes = mistakes

    def is_reproducible(self) -> bool:
        """Return True if the seed and the labels still give the outcome that was recorded."""
        score, mistakes = self._outcome()
        return isclose(score, self.score, abs_tol=1e-9) and mistakes == self.mistakes

    def _outcome(self) -> tuple[float, float]:
        """Return the student's score and the learner's mistakes, as the referee counts them."""
        standing = self.duel.state.standing
        score = standing.loss if self.act.measure == "mistakes" else standing.regret
        return float(score), float(standing.loss)
