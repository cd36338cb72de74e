"""From a choice of opponent and rules to a game that is ready for round 1."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from arena.play.person import Person
from arena.rules.errors import Role, UsageError
from arena.rules.games import GAMES
from arena.rules.vectors import VectorGame
from arena.search.exploit import Exploiter
from arena.tournament.plan import DivisionPlan, plan_match
from arena.tournament.settings import Settings
from arena.window.state.saving import SavedGame
from arena.window.state.session import Session
from arena.window.state.sources import lenders

ROUNDS = 20
TRANSFER_ROUNDS = 1_000
"""There the points fall by themselves, several a second."""
FEATURES = 2
"""Unless more are asked for: a screen can show a plane."""


@dataclass(frozen=True)
class Setup:
    opponent: Any
    settings: Settings
    seat: Role = "adversary"
    out: Path | None = None
    """None saves each game in the user's data folder."""
    seeded: bool = False
    """Keep the settings' seed. Otherwise each game has new coins, which nobody can learn."""

    def plan(self) -> DivisionPlan:
        """Raises `UsageError`. It may load a plugin, so a scene calls it in the background."""
        settings = replace(self.settings, rounds=self.settings.rounds or ROUNDS, repeat=1)
        division = self._plan(settings)
        [pairing], game = division.pairings, division.heading.game
        if isinstance(pairing.adversary, Exploiter):
            raise UsageError("the exploiter must replay a learner many times; try contrarian")
        if pairing.rules.source and self.seat == "adversary" and not self.settings.rounds:
            return replace(self, settings=replace(settings, rounds=TRANSFER_ROUNDS)).plan()
        sized = settings.size or settings.source is not None or pairing.adversary.recorded
        if sized or not issubclass(GAMES[game], VectorGame):
            return division
        return self._plan(replace(settings, size=FEATURES))

    def session(self, division: DivisionPlan) -> Session:
        [pairing] = division.pairings
        if not self.seeded:
            pairing = replace(pairing, seed=secrets.randbits(48))
        return Session(pairing, SavedGame(division.heading, pairing, self.out))

    def _plan(self, settings: Settings) -> DivisionPlan:
        person = Person.playing(self.seat)
        try:
            return self._match(person, settings)
        except UsageError:
            for lender in lenders(settings.game) if self.seat == "adversary" else ():
                with suppress(UsageError):
                    return self._match(replace(person, lender=lender), settings)
            raise

    def _match(self, person: Person, settings: Settings) -> DivisionPlan:
        one, other = (self.opponent, person)[:: 1 if self.seat == "adversary" else -1]
        return plan_match(one, other, settings).divisions[0]
