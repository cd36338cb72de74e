"""A level: its learners, the cards that may be played, the goal, and which tapes are legal."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from arena.players.spec import PlayerSpec
from arena.rules.arrays import Array, Bools, Floats
from arena.rules.errors import unknown
from arena.rules.values import Rules
from arena.sandbox.limits import Limits

Tape = tuple[int, ...]
"""A tape is the number of the card that is played in each round."""

Goal = Literal["most", "least"]
Scoring = Literal["regret", "loss", "gap"]


@dataclass(frozen=True, eq=False)
class Deck:
    """The adversary's moves: each card's name, instance and label, as the game has checked them."""

    names: tuple[str, ...]
    instances: Array | None
    labels: Array

    def __len__(self) -> int:
        return len(self.names)

    def write(self, tape: Iterable[int]) -> str:
        """Write a tape as text, with spaces only if some card's name is longer than a letter."""
        return ("" if self._terse else " ").join(self.names[card] for card in tape)

    def split(self, text: str) -> list[str]:
        """Cut a written tape into the names of its cards."""
        return list("".join(text.split())) if self._terse else text.split()

    def find(self, name: str) -> int:
        """Give the number of a card, or raise a `UsageError` if none has this name."""
        if name not in self.names:
            raise unknown("card", name, self.names)
        return self.names.index(name)

    def read(self, text: str) -> Tape:
        """Read what `write` wrote. A stored tape is cut short at a card that no longer exists."""
        tape = []
        for name in self.split(text):
            if name not in self.names:
                break
            tape.append(self.names.index(name))
        return tuple(tape)

    @cached_property
    def _terse(self) -> bool:
        return all(len(name) == 1 for name in self.names)


@dataclass(frozen=True, eq=False)
class Level:
    """Everything that a level's file says. `docs/puzzles.md` explains each key."""

    name: str
    learners: tuple[PlayerSpec, ...]
    rules: Rules
    deck: Deck
    goal: Goal = "most"
    score: Scoring = "regret"
    supply: Mapping[int, int] = field(default_factory=dict)
    """How often each limited card may be played."""
    locked: Mapping[int, int] = field(default_factory=dict)
    """The card of each round that the player cannot change. Rounds count from 0."""
    open_questions: bool = False
    blind: bool = False
    dare: float | None = None
    texts: Mapping[str, str] = field(default_factory=dict)
    limits: Limits = field(default_factory=Limits)
    place: str = ""
    """The file and line to blame if the level proves too large."""
    key: str = ""
    """The name under which its stars are saved."""

    @property
    def sign(self) -> int:
        """A score times this is its merit, of which more is always better."""
        return 1 if self.goal == "most" else -1

    def scores(self, losses: Floats, best_loss: Floats) -> Floats:
        """Work out scores from the totals `losses[learner, ...]` and the comparator's.

        Of several learners, the one that is worst for the player counts.
        """
        if self.score == "gap":
            return np.asarray(losses[0] - losses[1])
        counted = losses.min(axis=0) if self.goal == "most" else losses.max(axis=0)
        return np.asarray(counted - best_loss if self.score == "regret" else counted)

    def allowed(self, tapes: Array) -> Bools:
        """Say which cards may follow each of `tapes[tape, round]`, as `[tape, card]`."""
        count, played = tapes.shape
        allowed = np.full((count, len(self.deck)), played < self.rules.rounds)
        if played in self.locked:
            allowed &= np.arange(len(self.deck)) == self.locked[played]
        else:
            for card, most in self.supply.items():
                reserved = sum(t > played and c == card for t, c in self.locked.items())
                allowed[:, card] &= (tapes == card).sum(axis=1) + reserved < most
        if self.rules.realizable:
            alive = self._alive(tapes)[:, None]
            allowed &= (alive & self._fits).any(axis=2)
            if self.open_questions:
                allowed &= (alive & ~self._fits).any(axis=2)
        return allowed

    def options(self, tape: Sequence[int]) -> list[int]:
        """List the cards that may follow one tape. A tape that nothing may follow is finished."""
        return list(map(int, np.flatnonzero(self.allowed(np.array([tape], dtype=np.int8))[0])))

    def mend(self, wanted: Iterable[int]) -> Tape:
        """Make the nearest legal tape, and add the locked rounds that come next.

        A card that may not be played gives way to the only one that may, or else is left out.
        """
        tape: Tape = ()
        for card in wanted:
            options = self.options(tape)
            if not options:
                break
            if card in options or len(options) == 1:
                tape += (card if card in options else options[0],)
        while len(tape) in self.locked and self.options(tape):
            tape += (self.locked[len(tape)],)
        return tape

    def survivors(self, tape: Sequence[int]) -> Bools:
        """In realizable play, say which hypotheses fit every card of a tape."""
        alive = self._alive(np.array([tape], dtype=np.int8))[0]
        return np.unpackbits(alive, count=self.rules.size).astype(bool)

    def _alive(self, tapes: Array) -> Array:
        everyone = np.packbits(np.ones(self.rules.size, dtype=bool))
        alive = np.tile(everyone, (len(tapes), 1))
        for cards in tapes.T:
            alive &= self._fits[cards]
        return alive

    @cached_property
    def _fits(self) -> Array:
        """For each card, one bit for each hypothesis that agrees with it."""
        table, instances = self.rules.hypotheses, self.deck.instances
        assert instances is not None
        answers = instances if table is None else table.T[instances]
        return np.packbits(answers == self.deck.labels[:, None], axis=1)
