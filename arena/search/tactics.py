"""The classes through which a game gives the search its tactics, and the scripts to try first.

A *tactic* is one simple way to play, with a few parameters. A *script* plays tactics one after
another, in phases. A game lists its tactics in a subclass of `Tactics`:

>>> import numpy as np
>>> from arena import Rules
>>> from arena.search.parameters import Index
>>> class Punish(Tactic):
...     name = "punish"
...     expert = Index()
...
...     def reveal(self, x, shown):
...         return np.eye(self.rules.size)[self.expert]
...
...     def describe(self):
...         return f"only expert {self.expert} pays"
>>> class MyTactics(Tactics):
...     plays = (Punish,)
>>> tactics = MyTactics(Rules("experts", 100, 2, "odds"), {})
>>> script = tactics.script(Punish.step(expert=0), -20, Punish.step(expert=1))
>>> [phase.rounds for phase in script]
[80, 20]
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

import numpy as np

from arena.rules.arrays import Array, Floats, Ints, frozen
from arena.rules.game import Game
from arena.rules.registry import GAMES
from arena.rules.values import Rules
from arena.search.parameters import Parameter
from arena.search.spaces import Space

if TYPE_CHECKING:
    from arena.referee.scoring import Moves
    from arena.search.trials import Trials

POOL = 65_537
"""The number of fixed random numbers that `Tactic.uniform` draws on. It is a prime."""


class Step(NamedTuple):
    """A tactic with a value for each of its parameters, in their order."""

    tactic: type["Tactic"]
    values: tuple[Any, ...]

    @property
    def named(self) -> dict[str, Any]:
        """The values by the names of their parameters."""
        return dict(zip(self.tactic.parameters, self.values, strict=True))


class Phase(NamedTuple):
    """A stretch of rounds. Its first step chooses the instances, and its last gives the labels.

    A phase with one step does both with that step.
    """

    rounds: float
    steps: tuple[Step, ...]


Script = tuple[Phase, ...]
"""An adversary, as phases in order. In a game of another length, each keeps its share of rounds."""


class Ledger:
    """What all the tactics know of the games so far. A game's subclass keeps its own totals.

    Args:
        tactics: The game's tactics, which hold the rules.
        lanes: The number of games that are played at once.
    """

    def __init__(self, tactics: "Tactics", lanes: int) -> None:
        self.tactics, self.rules, self.lanes = tactics, tactics.rules, lanes
        self.round = 0
        """How many rounds have been played, not counting the one that `record` is given."""

    def settle(self, x: Any, label: Array) -> Array:
        """Return the label to play. A subclass may change it to keep a promise, such as
        a margin.
        """
        return label

    def record(self, instance: Any, x: Any, shown: Any, y: Array) -> None:
        """Take in the round that has just been played."""


class Tactic:
    """One way to play a phase, in many lanes at once.

    Declare each parameter as a class attribute, using a class of `arena.search.parameters`. During
    play, that attribute is an array with a value for each lane. A tactic answers for every lane,
    and its answer is used in those whose script is in a phase of this tactic.
    """

    name: ClassVar[str]
    reacts: ClassVar[bool] = True
    """True if the tactic ever looks at the learner's moves."""
    verbatim: ClassVar[bool] = False
    """True if the tactic's labels are played exactly as given, and the ledger must not
    change them.
    """
    iid: ClassVar[bool] = False
    """True if the tactic's rounds are i.i.d., with its first parameter as their true means."""
    parameters: ClassVar[dict[str, Parameter]] = {}
    """The class attributes that are a `Parameter`; a subclass need not set this."""

    game: Game
    ledger: Any
    age: Ints
    """How many rounds of its present phase each lane has played."""
    rng: np.random.Generator

    def __init_subclass__(cls) -> None:
        own = {name: value for name, value in vars(cls).items() if isinstance(value, Parameter)}
        cls.parameters = cls.parameters | own

    def __init__(self, tactics: Any, lanes: int, values: Mapping[str, Any]) -> None:
        self.tactics, self.lanes = tactics, lanes
        self.rules: Rules = tactics.rules
        self.every = np.arange(lanes)
        vars(self).update(values)

    @classmethod
    def step(cls, **values: Any) -> Step:
        """Return this tactic with a value for each of its parameters, for use in a script."""
        ordered = (values[name] for name in cls.parameters)
        return Step(cls, tuple(tuple(v) if isinstance(v, Iterable) else v for v in ordered))

    def start(self) -> None:
        """Get ready for round 1."""

    def instance(self) -> Any:
        """Return every lane's instance. By default, these are random."""
        return self.game.random_instance(self.rng)

    def reveal(self, x: Any, shown: Any) -> Any:
        """Return every lane's label, given the instance `x` and what is `shown` of the learner's
        move.

        A tactic that only chooses instances leaves this out.
        """
        raise NotImplementedError

    def update(self, x: Any, shown: Any, y: Any) -> None:
        """Take in a round with the label `y`, whichever tactic played it."""

    def observe_draw(self, draw: Any) -> None:
        """Take in what the referee drew. This is called after `update`."""

    def describe(self) -> str:
        """Return a clause that can follow "For 20 rounds", such as "only expert 0 pays".

        Here the parameters are one step's plain values, and not arrays.
        """
        raise NotImplementedError

    def uniform(self, seed: Ints, count: int = 1) -> Floats:
        """Return numbers `[lane, count]` from 0 to 1 that look random, but are fixed by `seed`."""
        return _windows(count)[(seed * 7_919 + self.age * count) % POOL]

    def turn(self, cycle: Ints) -> Ints:
        """Return, for each lane, the entry of a `Cycle` parameter whose turn it is."""
        return cycle[self.every, 1 + self.age % cycle[:, 0]]

    def evenly(self, share: Floats) -> Array:
        """Return flags that are true in this share of the rounds, spread as evenly as can be."""
        return np.asarray(np.floor((self.age + 1) * share + 0.5) > np.floor(self.age * share + 0.5))


@cache
def _windows(count: int) -> Floats:
    """Return every run of `count` fixed random numbers.

    NumPy promises never to change this generator, so a saved script keeps its meaning.
    """
    pool = frozen(np.random.RandomState(0).random_sample(POOL + count))
    return np.lib.stride_tricks.sliding_window_view(pool, count)


class Tactics:
    """All of a game's tactics under one set of rules. A game's `tactics.py` names it `TACTICS`.

    Args:
        rules: The rules of the games that will be played.
        agreed: Values for any of `terms`, in place of their defaults.
    """

    plays: Sequence[type[Tactic]] = ()
    """The tactics that give labels."""
    shows: Sequence[type[Tactic]] = ()
    """The tactics that choose instances. If there are any, every phase has one."""
    more_plays: Sequence[type[Tactic]] = ()
    more_shows: Sequence[type[Tactic]] = ()
    """Further tactics, which a file may name but only the attack on a bound tries."""
    ledger: type[Ledger] = Ledger
    terms: ClassVar[Mapping[str, float]] = {}
    """Limits that the adversary keeps to, such as a margin, with their defaults.

    An option, the exploiter's name or a script may set each one, from 0.001 to 1.
    """
    edits_games: bool = False
    """True if `transcribe` gives a script that the search can improve by small edits."""

    def __init__(self, rules: Rules, agreed: Mapping[str, float]) -> None:
        self.rules = rules
        given = {name: rules.options.get(name) or usual for name, usual in self.terms.items()}
        self.agreed = {name: agreed.get(name, value) for name, value in given.items()}
        self.start()

    def start(self) -> None:
        """Choose the tactics, where they depend on the rules."""

    def widened(self) -> Self:
        """Add `more_plays` and `more_shows` to the usual tactics, and return `self`."""
        self.plays, self.shows = (*self.plays, *self.more_plays), (*self.shows, *self.more_shows)
        return self

    def space(self) -> Space:
        """Say what values a round may hold, so that the attack on a bound can edit them."""
        return Space(least_size=1 if "size" in GAMES[self.rules.game].options else None)

    def openings(self) -> Iterable[Script]:
        """Yield the classic attacks, best first. The first dozen are played at every length."""
        return ()

    def judged(self) -> Rules:
        """Return the rules by which the search scores a game. They may be cheaper than
        the match's.
        """
        return self.rules

    def footprint(self) -> int:
        """Return about how many numbers one lane works through in a round."""
        return GAMES[self.rules.game].footprint(self.rules)

    def promise(self) -> str:
        """Return a sentence on what every script keeps to, if that is less than the game allows."""
        return ""

    def solve(self, trials: "Trials") -> Script | None:
        """Return a script that is proved to be the worst case, or None if the game
        cannot find one.
        """
        return None

    def notice(self, block: "Moves", rows: slice, lanes: slice) -> None:
        """Take note of some rounds of a generation's games, to learn what the learner is like."""

    def settle(self, trials: "Trials", games: int) -> Script | None:
        """Work out the worst case in at most this many games, if what was noticed allows that.

        The search then skips its other generations. Unlike `solve`, this proves nothing.
        """
        return None

    def suggest(self, trials: "Trials", games: int) -> Iterable[Script]:
        """Yield more scripts to try, worked out from about this many games against the learner."""
        return ()

    def transcribe(self, instances: Array | None, labels: Array) -> Script | None:
        """Turn one game's rounds into a script that ignores the learner.

        If this returns None, the search uses a plain recording.
        """
        return None

    def tidy(self, script: Script) -> Script:
        """Return a script that plays the very same game, and is easier to read."""
        return script

    def script(self, *parts: float | Step) -> Script:
        """Build a script from steps, with a number of rounds after each phase but the last.

        `script(a, 20, b)` plays a for 20 rounds and then b. A negative number counts from the
        end of the game, so `script(a, -20, b)` plays b for the last 20.
        """
        phases, steps, left = [], [], self.rules.rounds
        for part in (*parts, left):
            if isinstance(part, Step):
                steps.append(part)
                continue
            rounds = max(0, min(left, round(part if part >= 0 else left + part)))
            if rounds:
                phases.append(Phase(rounds, tuple(steps)))
            steps, left = [], left - rounds
        return tuple(phases)
