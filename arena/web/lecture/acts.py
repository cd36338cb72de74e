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
    key: str
    """The name of its table under `lecture` in the words, and of its division in the results."""
    learner: Character
    sees: Sees
    rounds: int
    measure: Measure
    """The learner's figure that is the student's score."""

    def say(self, name: str, **values: object) -> str:
        return say(f"lecture.{self.key}.{name}", rounds=self.rounds, **values)

    @cached_property
    def division(self) -> DivisionPlan:
        options = {"game": "binary", "repeat": 1, "rounds": self.rounds, "sees": self.sees}
        plan = plan_match(
            self.learner.strategy, Person.playing("adversary"), settings_from(options)
        )
        return plan.divisions[0]

    @property
    def heading(self) -> Heading:
        """With this heading, a report ranks the students as the hall saw them ranked."""
        heading = self.division.heading
        traits = replace(heading.traits, ranked_by=self.measure)
        return structs.replace(heading, name=self.key, traits=traits)

    @cached_property
    def par(self) -> float | None:
        return par(self.division.pairings[0])

    @property
    def mark(self) -> Plotline:
        """The line that scores are drawn against."""
        rounds, values = self._mark
        return Plotline(plain(self.say("mark")), rounds, values, "bound", dashed=True)

    @cached_property
    def _mark(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        """Half of the rounds; or, once the coin is hidden, the bound that the learner states."""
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
        return self._duel or self.deal()

    @property
    def played(self) -> int:
        return len(self.labels)

    @property
    def over(self) -> bool:
        return self.played == self.act.rounds

    @property
    def score(self) -> float:
        return self.scores[-1]

    def deal(self) -> Duel:
        """Seat the learner. In a resumed lecture, also play the earlier labels again."""
        self._duel = Duel(self.pairing)
        self._duel.start()
        for label in self.labels:
            self._duel.give({"label": label})
        return self._duel

    def play(self, label: int) -> None:
        self.duel.give({"label": label})
        self.add_round(label, *self._outcome())

    def add_round(self, label: int, score: float, mistakes: float) -> None:
        """Note a round whose outcome is known."""
        self.labels.append(label)
        self.scores.append(score)
        self.mistakes = mistakes

    def is_reproducible(self) -> bool:
        """Whether the seed and the labels still give the outcome that was noted."""
        score, mistakes = self._outcome()
        return isclose(score, self.score, abs_tol=1e-9) and mistakes == self.mistakes

    def _outcome(self) -> tuple[float, float]:
        """The student's score and the learner's mistakes, by the referee."""
        standing = self.duel.state.standing
        score = standing.loss if self.act.measure == "mistakes" else standing.regret
        return float(score), float(standing.loss)
