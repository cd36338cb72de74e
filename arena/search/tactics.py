"""What a game gives the search: its tactics, and the scripts worth trying first."""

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
    from arena.search.trials import Trials

POOL = 65_537


class Step(NamedTuple):
    """A tactic with a value for each of its parameters, in their order."""

    tactic: type["Tactic"]
    values: tuple[Any, ...]

    @property
    def named(self) -> dict[str, Any]:
        return dict(zip(self.tactic.parameters, self.values, strict=True))


class Phase(NamedTuple):
    """The first step chooses the instances and the last the labels; one step may do both."""

    rounds: float
    steps: tuple[Step, ...]


Script = tuple[Phase, ...]
"""In a game of another length, each phase keeps its share of the rounds."""


class Ledger:
    """What the tactics know of the games so far. A game's own subclass keeps its totals."""

    def __init__(self, tactics: "Tactics", lanes: int) -> None:
        self.tactics, self.rules, self.lanes = tactics, tactics.rules, lanes
        self.round = 0
        """How many rounds have been played, not counting the one that `record` is given."""

    def settle(self, x: Any, label: Array) -> Array:
        """The label that is given, where the search has a promise to keep."""
        return label

    def record(self, instance: Any, x: Any, shown: Any, y: Array) -> None:
        """Take in the round that has just been played."""


class Tactic:
    """One way to play a phase, in many lanes at once.

    It is asked about every lane, and its answer counts in those that are in a phase of its own.
    In `describe`, the parameters are one step's plain values.
    """

    name: ClassVar[str]
    reacts: ClassVar[bool] = True
    """Whether it ever looks at the learner's moves."""
    verbatim: ClassVar[bool] = False
    """Whether its labels are the game's own, which the ledger must not change."""
    iid: ClassVar[bool] = False
    """Whether its rounds are i.i.d., with its first parameter as their true means."""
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
        ordered = (values[name] for name in cls.parameters)
        return Step(cls, tuple(tuple(v) if isinstance(v, Iterable) else v for v in ordered))

    def start(self) -> None:
        """Get ready for round 1."""

    def instance(self) -> Any:
        """Every lane's instance; by default random ones."""
        return self.game.random_instance(self.rng)

    def reveal(self, x: Any, shown: Any) -> Any:
        """Every lane's label. A tactic that only shows instances leaves this out."""
        raise NotImplementedError

    def update(self, x: Any, shown: Any, y: Any) -> None:
        """Hear of a round, whichever tactic played it."""

    def observe_draw(self, draw: Any) -> None:
        """Hear, after `update`, what the referee drew."""

    def describe(self) -> str:
        """A clause that can follow "For 20 rounds", such as "only expert 0 pays"."""
        raise NotImplementedError

    def uniform(self, seed: Ints, count: int = 1) -> Floats:
        """Numbers `[lane, count]` from 0 to 1 that look random, but are the same in every game."""
        return _windows(count)[(seed * 7_919 + self.age * count) % POOL]

    def turn(self, cycle: Ints) -> Ints:
        """The entry of a `Cycle` whose turn it is."""
        return cycle[self.every, 1 + self.age % cycle[:, 0]]

    def evenly(self, share: Floats) -> Array:
        """True in that share of the rounds, spread as evenly as can be."""
        return np.asarray(np.floor((self.age + 1) * share + 0.5) > np.floor(self.age * share + 0.5))


@cache
def _windows(count: int) -> Floats:
    """NumPy promises never to change this generator, so a saved script keeps its meaning."""
    pool = frozen(np.random.RandomState(0).random_sample(POOL + count))
    return np.lib.stride_tricks.sliding_window_view(pool, count)


class Tactics:
    """A game's repertoire under one set of rules. `Game.tactics` names a subclass."""

    plays: Sequence[type[Tactic]] = ()
    """The tactics that give labels."""
    shows: Sequence[type[Tactic]] = ()
    """The tactics that choose instances. If there are any, every phase has one."""
    more_plays: Sequence[type[Tactic]] = ()
    more_shows: Sequence[type[Tactic]] = ()
    """Further tactics, which a file may name but only the attack on a bound tries."""
    ledger: type[Ledger] = Ledger
    terms: ClassVar[Mapping[str, float]] = {}
    """The defaults of what an option, the exploiter or a script may set, from 0.001 to 1."""
    edits_games: bool = False
    """Whether `transcribe` gives a script that the search can improve by small edits."""

    def __init__(self, rules: Rules, agreed: Mapping[str, float]) -> None:
        self.rules = rules
        given = {name: rules.options.get(name) or usual for name, usual in self.terms.items()}
        self.agreed = {name: agreed.get(name, value) for name, value in given.items()}
        self.start()

    def start(self) -> None:
        """Choose the tactics, where they depend on the rules."""

    def widened(self) -> Self:
        """Add the further tactics to the usual ones, and return this repertoire."""
        self.plays, self.shows = (*self.plays, *self.more_plays), (*self.shows, *self.more_shows)
        return self

    def space(self) -> Space:
        """Say what values a round may hold, so that the attack on a bound can edit them."""
        return Space(least_size=1 if "size" in GAMES[self.rules.game].options else None)

    def openings(self) -> Iterable[Script]:
        """The classic attacks. The first dozen are played at every length, so order them well."""
        return ()

    def judged(self) -> Rules:
        """The rules by which the search scores a game."""
        return self.rules

    def footprint(self) -> int:
        """About how many numbers one lane works through in a round."""
        return GAMES[self.rules.game].footprint(self.rules)

    def promise(self) -> str:
        """A sentence on what every script keeps to, if that is less than the game allows."""
        return ""

    def solve(self, trials: "Trials") -> Script | None:
        """A script that is proved to be the worst case, if the game has a way to find one."""
        return None

    def suggest(self, trials: "Trials", games: int) -> Iterable[Script]:
        """More scripts to try, worked out from about so many games against the learner."""
        return ()

    def transcribe(self, instances: Array | None, labels: Array) -> Script | None:
        """One game as a script that ignores the learner; None leaves that to a plain recording."""
        return None

    def tidy(self, script: Script) -> Script:
        """A script that plays the very same game, and is easier to read."""
        return script

    def script(self, *parts: float | Step) -> Script:
        """Steps, with a number of rounds after those of each phase but the last.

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
