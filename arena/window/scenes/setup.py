"""Turns a choice of players and rules into a game that is ready for round 1."""

import os
import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from arena.play.person import Person
from arena.players.resolve import DATA, resolve
from arena.rules.errors import Role, UsageError
from arena.tournament.plan import DivisionPlan, Pairing, plan_match
from arena.tournament.settings import Settings
from arena.window.boards import board_for, check_drawable
from arena.window.state.saving import SavedGame
from arena.window.state.session import Session
from arena.window.state.sources import lenders

ROUNDS = 20
TRANSFER_ROUNDS = 1_000
"""The length of a game of transfer, in which points fall by themselves, several a second."""


@dataclass(frozen=True)
class Setup:
    """The opponent, the rules and the person's seat, as the command line or free play
    chose them.
    """

    opponent: Any
    settings: Settings
    seat: Role = "adversary"
    out: Path | None = None
    """The file in which to save each game, or None for a new one in the user's data folder."""
    seeded: bool = False
    """Keep the settings' seed. Otherwise each game has new coins, which nobody can learn."""
    stand_in: Any = None
    """A machine that takes the seat, while the person watches."""
    transfer: bool = False
    """As the adversary, bring a source even to a learner that could do without."""

    def plan(self) -> DivisionPlan:
        """Plan the game, or raise `UsageError`. This may load a plugin, so call it in the
        background.
        """
        settings = replace(self.settings, rounds=self.settings.rounds or ROUNDS, repeat=1)
        division = self._plan(settings)
        [pairing], board = division.pairings, board_for(division.heading.game)
        if pairing.adversary.searches and self.stand_in is None:
            raise UsageError("the exploiter must replay a learner many times; try contrarian")
        if pairing.rules.source and self.seat == "adversary" and not self.settings.rounds:
            return replace(self, settings=replace(settings, rounds=TRANSFER_ROUNDS)).plan()
        check_drawable(pairing.rules)
        if self.stand_in is None and (objection := board.objection(pairing.rules, self.seat)):
            raise UsageError(objection)
        sized = settings.size or settings.source is not None or pairing.adversary.recorded
        if board.best_size and not sized:
            with suppress(UsageError):  # a player that needs more keeps the game's own size
                return self._plan(replace(settings, size=board.best_size))
        return division

    def pairing(self, division: DivisionPlan) -> Pairing:
        """Return the planned pairing, with a new seed unless the setup is `seeded`."""
        [pairing] = division.pairings
        return pairing if self.seeded else replace(pairing, seed=secrets.randbits(48))

    def session(self, division: DivisionPlan) -> Session:
        """Return a game that is ready to start, and that will be saved as it goes."""
        pairing = self.pairing(division)
        return Session(pairing, SavedGame(division.heading, pairing, self.out))

    def _plan(self, settings: Settings) -> DivisionPlan:
        """Plan the game under these settings. A learner that needs a source gets the first that it
        can use.
        """
        if self.stand_in is not None:
            return self._match(self.stand_in, settings)
        person = Person.playing(self.seat)
        lent = lenders(settings.game) if self.seat == "adversary" else []
        people = [replace(person, lender=lender) for lender in lent]
        if not (self.transfer and people):
            people.insert(0, person)
        refusals = []
        for each in people:
            try:
                return self._match(each, settings)
            except UsageError as error:
                refusals.append(error)
        raise refusals[0]

    def _match(self, seated: Any, settings: Settings) -> DivisionPlan:
        if self.seat == "adversary":
            return plan_match(self.opponent, seated, settings).divisions[0]
        return plan_match(seated, self.opponent, settings).divisions[0]


def other(role: Role) -> Role:
    """Return the opposite side."""
    return "learner" if role == "adversary" else "adversary"


def facing(opponent: str | None, settings: Settings) -> Role:
    """Return the seat that an opponent leaves for the person."""
    return other(identify(opponent, "learner", settings)[0]) if opponent else "adversary"


def identify(spec: str | Path, likely: Role, settings: Settings) -> tuple[Role, tuple[str, ...]]:
    """Return a player's side and its games.

    If it cannot be read, return the `likely` side and no games; planning will then say what is
    wrong.
    """
    if Path(spec).suffix.lower() not in (".py", *DATA) and os.path.isfile(spec):  # noqa: PTH113
        return likely, ()
    for role in likely, other(likely):
        with suppress(UsageError):
            return role, resolve(spec, role, replace(settings.limits, in_process=False))[0].games
    return likely, ()
