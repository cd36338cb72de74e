"""Makes players from a plugin's source. This runs the plugin, so it is usually in the sandbox."""

import gc
import inspect
import random
import re
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import PurePath
from types import CodeType
from typing import Any, Literal

import numpy as np

from arena.plugins import choosing
from arena.plugins.choosing import Candidate
from arena.plugins.modules import MODULE_PREFIX, LaneModules, Modules, place_of
from arena.plugins.parameters import fit_parameters
from arena.plugins.spelling import stray_method
from arena.referee.cures import self_cure
from arena.referee.factories import Batch, PlayerFactory
from arena.referee.origin import SourceLocation
from arena.rules.adapters import overrides, role_of, source_of, start_player
from arena.rules.errors import Forfeit, Role, Status, UsageError, unknown
from arena.rules.players import LanePlayer, Player
from arena.rules.registry import GAMES
from arena.rules.values import Rules, Source

HINTS = {
    EOFError: "a plugin has no keyboard, so remove input()",
    PermissionError: "a plugin may not use files, the network or other processes",
    FileNotFoundError: "a plugin has no files, so keep its data in its code",
    SystemExit: "a plugin must not exit",
}


@dataclass(frozen=True)
class PluginSource:
    """A plugin's source, and what is known or wanted of the class in it."""

    name: str
    files: dict[str, bytes]
    role: Role | None = None
    entry: str | None = None
    class_name: str | None = None
    parameters: dict[str, Any] = field(default_factory=dict)
    built_ins: bool = True
    """True if the plugin may import the built-in strategies. Only the sandbox enforces this."""

    @property
    def entries(self) -> list[str]:
        """The files that may hold the strategy."""
        return [self.entry] if self.entry else choosing.likely_entries(self.files)


@dataclass(frozen=True)
class PluginProfile:
    """The facts about a plugin's strategy that are learnt by loading it once."""

    entry: str
    class_name: str
    role: Role
    game: str
    methods: tuple[str, ...]
    """The names of the methods that the plugin wrote."""
    overridden: tuple[str, ...]
    """The optional methods that the class has, perhaps by inheriting from a built-in."""
    lane_native: bool
    origin: SourceLocation


@dataclass(frozen=True)
class NoStrategy:
    """The reason why files that ran hold no strategy that can play."""

    kind: Literal["no-strategy", "other-side", "usage", "broken", "misspelt"]
    cause: str
    file: str | None = None
    line: int | None = None


class LoadedFactory(PlayerFactory):
    """Makes a plugin's players in this process.

    Each lane gets its own copy of the plugin's modules, so that even globals are not shared.
    """

    guards = ()

    def __init__(self, code: PluginSource, root: str = "") -> None:
        self.name, self.code = code.name, code
        self.modules = Modules(code.files, root)
        self.entries = code.entries
        filenames = (name for cells in self.modules.cells.values() for name in cells)
        self.origin = SourceLocation((*self.entries[:1], *filenames))

    def probe(self) -> PluginProfile | NoStrategy:
        """Run the files, and find the strategy."""
        self._begin(0)
        chosen = self._choose()
        if isinstance(chosen, NoStrategy):
            return chosen
        strategy = chosen.strategy
        if unfit := self._flaw(chosen):
            return unfit
        self._locate(strategy)
        optional = ("supports", "update", "observe_draw", "instance", "source", "true_means")
        return PluginProfile(
            chosen.path,
            chosen.name,
            role_of(strategy) or "learner",
            strategy.game,
            tuple(choosing.own_methods(strategy)),
            tuple(m for m in optional if hasattr(strategy, m) and overrides(strategy, m)),
            issubclass(strategy, LanePlayer),
            self.origin,
        )

    def supports(self, rules: Rules) -> bool:
        """Ask the strategy whether it can play under these rules."""
        self._begin(0)
        return bool(self._strategy().supports(rules))

    def source(self, rules: Rules, seed: int) -> Source | None:
        """Ask the strategy for the source task that it brings, if any."""
        self._begin(seed)
        strategy = self._strategy()
        parameters = fit_parameters(strategy, self.code.parameters, self.name)
        return source_of(strategy, partial(strategy, **parameters), rules, seed)

    def player(self, batch: Batch, seed: int) -> LanePlayer:
        self._begin(seed)
        first = self._strategy()
        self._locate(first)
        parameters = fit_parameters(first, self.code.parameters, self.name)
        # If either of these failed while the match was planned, here is where it forfeits.
        first.supports(batch.rules)
        if batch.rules.source is None:
            source_of(first, partial(first, **parameters), batch.rules, seed)
        unused = [first]

        def make() -> Player:
            return (unused.pop() if unused else self._strategy())(**parameters)

        collecting = gc.isenabled()
        gc.disable()  # Thousands of new classes would be searched for garbage again and again.
        try:
            return start_player(make, batch.rules, batch.lanes, seed, batch.lanes_elsewhere)
        finally:
            if collecting:
                gc.enable()

    def used_global_generators(self) -> bool:
        """Return whether the last players drew from `random` or `np.random`. They must be done."""
        upcoming = random.random(), np.random.random()
        self._seed_global_generators()
        return upcoming != (random.random(), np.random.random())

    def blame(self, error: BaseException, method: str, status: Status = "crashed") -> Forfeit:
        """Return the forfeit for an exception, with a hint if the plugin tried what it may not."""
        forfeit = self.origin.blame(error, method, status)
        forfeit.cause = re.sub(MODULE_PREFIX, "", forfeit.cause)
        if hint := HINTS.get(type(error)):
            forfeit.cause += f"; {hint}"
        return forfeit

    def _begin(self, seed: int) -> None:
        """Drop the earlier copies of the modules, and seed the global generators."""
        self.modules.forget()
        self.seed = seed
        self._seed_global_generators()

    def _seed_global_generators(self) -> None:
        random.seed(self.seed)
        np.random.seed(list(self.seed.to_bytes(32)))

    def _strategy(self) -> type[Player]:
        """Load a new copy of the plugin's modules, and return the strategy in it."""
        module = LaneModules(self.modules).load(place_of(self.entries[0]))
        return getattr(module, self.code.class_name or "")  # type: ignore[no-any-return]

    def _locate(self, strategy: type) -> None:
        files = self.origin.files
        found = SourceLocation.of(strategy)
        methods = {name: place for name, place in found.methods.items() if place[0] in files}
        self.origin = SourceLocation(files, methods, found.returns)

    def _choose(self) -> Candidate | NoStrategy:
        code, copy = self.code, LaneModules(self.modules)
        modules = {path: copy.load(place_of(path)) for path in self.entries}
        found = [c for path in modules for c in choosing.candidates_in(path, modules[path])]
        own = [c for c in found if choosing.is_own(c.strategy)]
        file = PurePath(self.entries[0]).name if len(modules) == 1 else None
        if code.class_name:
            names = [c.name for c in own]
            own = [c for c in found if c.name == code.class_name]
            if not own:
                return NoStrategy("usage", f"{file}: {unknown('strategy', code.class_name, names)}")
        if not own:
            empty = not any(source.strip() for source in code.files.values())
            return NoStrategy("no-strategy", choosing.no_strategy([*modules.values()], empty), file)
        fitting = [c for c in own if code.role in (None, role_of(c.strategy))]
        if not fitting:
            if code.role == "learner":
                return NoStrategy(
                    "other-side", f"{own[-1].name} is an adversary, not a learner", file
                )
            return NoStrategy("other-side", f"{own[-1].name} is a learner, not an adversary", file)
        best, *others = choosing.narrow(fitting, PurePath(code.entry or code.name).stem)
        if others:
            listed = " and ".join(
                c.name if file else f"{c.path}::{c.name}" for c in [best, *others]
            )
            cause = (
                f"{listed} could each be the strategy; name one, as in {best.path}::{best.name}, "
                "or start the others' names with _"
            )
            return NoStrategy("broken", cause, file)
        return best

    def _flaw(self, chosen: Candidate) -> NoStrategy | None:
        """Return the reason why the chosen class cannot play, if there is one."""
        strategy, file = chosen.strategy, PurePath(chosen.path).name
        cause, misspelt = None, None
        if inspect.isabstract(strategy):
            cause, misspelt = choosing.missing_method(chosen)
        if cause and misspelt:
            return replace(_broken_at(misspelt, cause, file), kind="misspelt")
        if stray := stray_method(strategy):
            return NoStrategy("misspelt", stray.problem, PurePath(stray.file).name, stray.line)
        if cause:
            return NoStrategy("no-strategy", cause, file)
        if not (isinstance(strategy.game, str) and strategy.game in GAMES):
            return NoStrategy("broken", str(unknown("game", str(strategy.game), GAMES)), file)
        init = choosing.own_methods(strategy).get("__init__")
        if choosing.init_lacks_self(strategy):
            return _broken_at(init, self_cure("__init__"), file)
        try:
            fit_parameters(strategy, self.code.parameters, self.name)
        except UsageError as error:
            return NoStrategy("usage", str(error))
        for name in choosing.required_parameters(strategy):
            if name not in self.code.parameters:
                cause = f"the parameter {name} of {chosen.name} needs a default value"
                return _broken_at(init, cause, file)
        return None


def _broken_at(method: CodeType | None, cause: str, file: str) -> NoStrategy:
    if method is None:
        return NoStrategy("broken", cause, file)
    # A method that was generated, as by a dataclass, has a name such as "<string>" for its file.
    own = file if method.co_filename.startswith("<") else PurePath(method.co_filename).name
    return NoStrategy("broken", cause, own, method.co_firstlineno)
