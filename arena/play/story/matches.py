"""Plays the games from which every figure in the story comes."""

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
    """A game between two strategies, which is played once, when its figures are first read."""

    learner: Any
    adversary: Any
    rounds: int = DAYS
    sees: Sees = "odds"

    @property
    def known(self) -> bool:
        """True if the game has been played already."""
        return self in _played

    def play(self) -> PlayedMatch:
        """Play the game if that has not been done, and return it."""
        if not self.known:
            pairing = pair(self.learner, self.adversary, rounds=self.rounds, sees=self.sees)
            _played[self] = play_pairing(pairing, KeepOptions(replays=True))
        return _played[self]

    def figure(self, name: str) -> float:
        """Return a figure from the match's record, such as `mistakes` or `bound`."""
        return float(getattr(self.play().record, name))

    @property
    def regret(self) -> float:
        """The learner's regret at the end of the game."""
        return self.figure("regret")

    @property
    def labels(self) -> tuple[int, ...]:
        """The labels that the adversary played."""
        return tuple(self.play().replays[0].labels.tolist())


def pair(learner: Any, adversary: Any, **options: Any) -> Pairing:
    """Plan one game of `binary`. A side that is None is the person's."""
    learner = learner or Person.playing("learner")
    adversary = adversary or Person.playing("adversary")
    settings = settings_from({"game": "binary", "repeat": 1, **options})
    return plan_match(learner, adversary, settings).pairings[0]


def begin(learner: Any, adversary: Any, picks_instance: bool = False, **options: Any) -> Duel:
    """Start a game, with sides and options as for `pair`."""
    duel = Duel(pair(learner, adversary, **options))
    duel.start(picks_instance=picks_instance)
    return duel


def against(learner: Any, labels: Sequence[int]) -> Duel:
    """Start a game of the usual length, and play these labels against the learner."""
    duel = begin(learner, None, rounds=DAYS)
    for label in labels:
        duel.give({"label": label})
    return duel
