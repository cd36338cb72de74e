"""The three acts, and one student's game in one of them. The student is always the adversary."""

import secrets
from dataclasses import dataclass, replace
from functools import cached_property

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
        rehearsal = Attempt(self)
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
    """Each has a seed of its own, so that no student's draws tell of a neighbour's."""

    def __init__(self, act: LectureAct) -> None:
        self.act = act
        self.duel = Duel(replace(act.division.pairings[0], seed=secrets.randbits(52)))
        self.duel.start()
        self.scores = [0.0]
        """The student's score after each number of rounds."""

    @property
    def played(self) -> int:
        return self.duel.state.played

    @property
    def score(self) -> float:
        return self.scores[-1]

    def play(self, label: int) -> None:
        self.duel.give({"label": label})
        standing = self.duel.state.standing
        self.scores.append(standing.loss if self.act.measure == "mistakes" else standing.regret)
