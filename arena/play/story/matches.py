"""Every figure in the story comes from a game that the referee has played."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from arena.play.duel import Duel
from arena.play.person import Person
from arena.referee.match import KeepOptions
from arena.results.records import PlayedMatch
from arena.rules.values import Sees
from arena.tournament.plan import Pairing, plan_match
from arena.tournament.play import play_pairing
from arena.tournament.settings import settings_from

DAYS = 20
"""The length of every game whose figures the reader is to compare."""

_played: dict["Encounter", PlayedMatch] = {}


@dataclass(frozen=True)
class Encounter:
    """A game between two strategies. It is played when its figures are first read, and once."""

    learner: Any
    adversary: Any
    rounds: int = DAYS
    sees: Sees = "odds"

    @property
    def known(self) -> bool:
        return self in _played

    def play(self) -> PlayedMatch:
        if not self.known:
            pairing = pair(self.learner, self.adversary, rounds=self.rounds, sees=self.sees)
            _played[self] = play_pairing(pairing, KeepOptions(replays=True))
        return _played[self]

    def figure(self, name: str) -> float:
        """A figure of the match's record, such as `mistakes` or `bound`."""
        return float(getattr(self.play().record, name))

    @property
    def regret(self) -> float:
        return self.figure("regret")

    @property
    def labels(self) -> tuple[int, ...]:
        return tuple(self.play().replays[0].labels.tolist())


def pair(learner: Any, adversary: Any, **options: Any) -> Pairing:
    """One game of `binary`. A side that is None is the person's."""
    learner, adversary = (
        learner or Person.playing("learner"),
        adversary or Person.playing("adversary"),
    )
    settings = settings_from({"game": "binary", "repeat": 1, **options})
    return plan_match(learner, adversary, settings).pairings[0]


def begin(learner: Any, adversary: Any, picks_instance: bool = False, **options: Any) -> Duel:
    duel = Duel(pair(learner, adversary, **options))
    duel.start(picks_instance=picks_instance)
    return duel


def against(learner: Any, labels: Sequence[int]) -> Duel:
    """A game of the usual length, played as far as these labels go."""
    duel = begin(learner, None, rounds=DAYS)
    for label in labels:
        duel.give({"label": label})
    return duel
