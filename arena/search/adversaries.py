"""The two kinds of adversary that the search provides: the exploiter, and scripts in files."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from arena.data.toml_files import read_toml_text
from arena.players.fingerprints import source_hash
from arena.players.spec import PlayerSpec
from arena.plugins.parameters import parse_parameters
from arena.referee.factories import Batch, PlayerFactory
from arena.rules.errors import Role, UsageError, unknown
from arena.rules.parts import module_of_part
from arena.rules.players import LanePlayer
from arena.rules.registry import GAMES
from arena.rules.values import Rules
from arena.sandbox.errors import NeedsOneProcess, retried
from arena.sandbox.limits import Limits
from arena.search.bounds.attack import attack_match
from arena.search.files import TERM, ScriptFile, script_text
from arena.search.generic_tactics import tactics_of
from arena.search.known import known_scripts, known_worst_case
from arena.search.player import ScriptFactory
from arena.search.search import EFFORTS, Search, WorstCase
from arena.search.tactics import Script, Tactics
from arena.search.trials import Trials
from arena.search.words import explain

T = TypeVar("T")

HURRIED = "The learner was too slow for a whole search; a larger --time-limit allows one."
ATTACK_GAMES = {"quick": 160, "normal": 1_200, "deep": 6_000}
"""About how many games of up to 500 rounds each effort plays against a plugin's bound."""


class ExploiterFactory(ScriptFactory):
    """Plays the worst case that was found, and can go on to attack the learner's bound."""

    def __init__(
        self, tactics: Tactics, script: Script, breakers: Callable[[], Iterator[PlayerFactory]]
    ) -> None:
        super().__init__(tactics, [script])
        self._breakers = breakers

    def bound_breakers(self) -> Iterator[PlayerFactory]:
        return self._breakers()


@dataclass(frozen=True, eq=False)
class Exploiter(PlayerSpec):
    """Search for the game that hurts this learner most, and play it.

    It plays every game. `effort` is quick, normal or deep, in place of --effort. In
    `classification` it keeps to streams that a unit vector separates by `margin`, and in
    `regression` no feature but 0 is smaller than `smallest`.
    """

    name: str = "exploiter"
    role: Role = "adversary"
    effort: str | None = None
    agreed: Mapping[str, float] = field(default_factory=dict)
    found: WorstCase | None = None
    """The search's result, if it has been made already."""
    cores: int = 1
    """How many cores the search may use. Its result is the same for any number."""

    searches: ClassVar[bool] = True

    @classmethod
    def named(cls, spec: str) -> "Exploiter":
        """Make the exploiter that a name such as "exploiter:effort=deep" stands for."""
        agreed = parse_parameters(spec.partition(":")[2], spec)
        effort = agreed.pop("effort", None)
        if effort is not None and effort not in EFFORTS:
            raise UsageError(f"{spec}: {unknown('effort', str(effort), EFFORTS)}")
        return cls(spec, effort=effort, agreed=agreed)

    @property
    def installed(self) -> bool:
        return True

    @property
    def built_in(self) -> bool:
        return True

    @property
    def fingerprint(self) -> str:
        code = (search_hash() + source_hash("arena_strategies")).hex()
        known = sha256(repr([known_scripts(game) for game in GAMES]).encode()).hexdigest()
        return f"{code} {known} {self.effort} {self.found is None}"

    def with_effort(self, effort: str) -> "Exploiter":
        return replace(self, effort=self.effort or effort)

    def supports(self, rules: Rules, limits: Limits) -> bool:
        return not self.objection(rules)

    def objection(self, rules: Rules) -> str:
        tactics = tactics_of(rules, {})
        for name, value in self.agreed.items():
            if name not in tactics.terms:
                return f"{self.name}: {unknown('parameter', name, ['effort', *tactics.terms])}"
            try:
                TERM.check(value, rules)
            except ValueError as error:
                return f"{self.name}: {name} {error}"
        if not tactics.plays:
            return f"the exploiter cannot play {rules.game}, which has no tactics or adversaries"
        return ""

    def open(self, limits: Limits) -> AbstractContextManager[PlayerFactory]:
        raise UsageError("the exploiter searches by playing thousands of games; it needs a program")

    def open_against(
        self,
        learner: PlayerSpec,
        factory: PlayerFactory,
        rules: Rules,
        repeat: int,
        seed: int,
        limits: Limits,
    ) -> AbstractContextManager[PlayerFactory]:
        found = self.found
        if found is None and not self.agreed:
            found = known_worst_case(learner, rules, repeat, seed, self.effort or "normal")
        found = found or self.search(learner, rules, repeat, seed, limits)
        tactics = tactics_of(rules, self.agreed)

        def breakers() -> Iterator[PlayerFactory]:
            if found.breaking:
                yield ScriptFactory(tactics, [found.breaking])
            if learner.built_in:  # The tests attack the built-ins' bounds once and for all.
                return
            attack = partial(attack_match, games=ATTACK_GAMES[self.effort or "normal"])
            if broken := self._with_trials(attack, learner, rules, repeat, seed, limits):
                script, own_tactics = broken.as_script()
                yield ScriptFactory(own_tactics, [script])

        own = ExploiterFactory(tactics, found.script, breakers)
        own.exact, own.shorter = found.exact, found.shorter
        own.explanation = explain(found.script, tactics)
        if found.hurried:
            own.explanation += f" {HURRIED}"
        own.script = script_text(found.script, tactics)
        return nullcontext(own)

    def search(
        self,
        learner: PlayerSpec,
        rules: Rules,
        repeat: int,
        seed: int,
        limits: Limits,
        fixed: bool = False,
    ) -> WorstCase:
        """Find the learner's worst case, or raise `Forfeit` if the learner fails.

        With `fixed`, the result plays the same rounds in every game, whatever the learner does.
        """

        def search(trials: Trials) -> WorstCase:
            return Search(trials, self.effort or "normal", self.agreed).run(fixed)

        return self._with_trials(search, learner, rules, repeat, seed, limits)

    @retried
    def _with_trials(
        self,
        work: Callable[[Trials], T],
        learner: PlayerSpec,
        rules: Rules,
        repeat: int,
        seed: int,
        limits: Limits,
    ) -> T:
        """Do some work on all the cores, or again on one if its result would depend on them."""
        try:
            with Trials(learner, rules, repeat, seed, limits, self.cores) as trials:
                return work(trials)
        except NeedsOneProcess:
            with Trials(learner, rules, repeat, seed, limits) as trials:
                return work(trials)


@dataclass(frozen=True, eq=False)
class ScriptSpec(PlayerSpec):
    """An adversary that plays a script from a TOML file."""

    file: ScriptFile

    @property
    def games(self) -> tuple[str, ...]:
        return (self.file.game,)

    @property
    def fingerprint(self) -> str:
        return sha256(self.file.text.encode() + search_hash()).hexdigest()

    @property
    def found_for(self) -> int | None:
        return self.file.rounds

    def preferred_options(self) -> dict[str, Any]:
        return self.file.options

    def supports(self, rules: Rules, limits: Limits) -> bool:
        return rules.game in self.games and not self.objection(rules)

    def objection(self, rules: Rules) -> str:
        if rules.game not in self.games:
            return (
                f"{self.file.name} is a script for {self.file.game}, and this game is {rules.game}"
            )
        try:
            self.file.under(rules)
        except UsageError as error:
            return f"{error}{self.file.unlike(rules)}"
        return ""

    def open(self, limits: Limits) -> AbstractContextManager[PlayerFactory]:
        return nullcontext(FileFactory(self.file))


class FileFactory(PlayerFactory):
    """Makes the players of a script file, which is checked against each batch's rules."""

    name = ScriptFactory.name

    def __init__(self, file: ScriptFile) -> None:
        self.file = file

    def player(self, batch: Batch, seed: int) -> LanePlayer:
        script, tactics = self.file.under(batch.rules)
        self.explanation = explain(script, tactics)
        return ScriptFactory(tactics, [script]).player(batch, seed)


def searchers() -> list[PlayerSpec]:
    """Return the adversaries that join the built-ins whenever that side is left unnamed."""
    return [Exploiter()]


def search_spec(spec: Any) -> PlayerSpec | None:
    """Return the exploiter or the script that `spec` names, or None if it names neither."""
    if not isinstance(spec, str | os.PathLike):
        return None
    text = str(os.fspath(spec))
    if text.lower().endswith(".toml"):
        file = ScriptFile.parse(read_toml_text(text), text)
        return ScriptSpec(Path(text).stem, "adversary", file)
    if isinstance(spec, str) and spec.partition(":")[0] == Exploiter.name:
        return Exploiter.named(spec)
    return None


def search_hash() -> bytes:
    """Hash the search and every game's tactics, so that editing either repeats a stored search."""
    modules = {module_of_part(game, "tactics") for game in GAMES.values()}
    return source_hash("arena.search", *sorted(filter(None, modules)))
