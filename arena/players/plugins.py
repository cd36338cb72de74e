"""Specs of the players that are somebody's Python files, and so play from inside the sandbox."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from arena.players.fingerprints import source_hash
from arena.players.registry import installed
from arena.players.spec import PlayerSpec
from arena.plugins.archives import is_python, read_archive, read_file, tidy_name
from arena.plugins.choosing import holds_strategy, likely_role, spare_notebooks
from arena.plugins.imports import with_siblings
from arena.plugins.loading import LoadedFactory, NoStrategy, PluginProfile, PluginSource
from arena.plugins.notebooks import UnreadableNotebook, as_script, is_notebook
from arena.plugins.parameters import Parameters
from arena.referee.cures import add_cure
from arena.referee.factories import PlayerFactory
from arena.referee.referee import FAILURES
from arena.referee.seeds import derive
from arena.rules.adapters import games_of
from arena.rules.errors import Forfeit, Role, UsageError
from arena.rules.packing import pack
from arena.rules.values import Rules
from arena.sandbox.errors import retried
from arena.sandbox.limits import Limits

if TYPE_CHECKING:  # A browser plays plugins in its own process, and cannot import the sandbox.
    from arena.sandbox.factory import SandboxFactory

Files = Mapping[str, bytes]
T = TypeVar("T")
Made = TypeVar("Made")


@dataclass(frozen=True, eq=False)
class PluginSpec(PlayerSpec):
    """A player that is given as Python files. It carries their source, so a worker needs no disk.

    The files have been probed, which means loaded once. The spec has a `profile` if that worked,
    and
    otherwise a `failure`.
    """

    code: PluginSource
    limits: Limits = field(default_factory=Limits)
    """The limits under which it was probed."""
    root: str = ""
    """The folder of its files, for a debugger."""
    profile: PluginProfile | None = None
    failure: Forfeit | None = None
    output: str = ""
    """The text that the plugin printed while it was probed."""
    unfit: NoStrategy | None = None
    """The reason, if the files ran but hold no strategy that can play."""

    @property
    def games(self) -> tuple[str, ...]:
        return games_of(self.role, self.profile.game) if self.profile else super().games

    @property
    def methods(self) -> tuple[str, ...]:
        """The names of the methods that the plugin wrote for its class."""
        return self.profile.methods if self.profile else ()

    @cached_property
    def fingerprint(self) -> str:
        digest = sha256(pack([repr(self.code), str(self.failure)]))
        if any(b"arena_strategies" in source for source in self.code.files.values()):
            installed()
            digest.update(source_hash("arena_strategies"))
        return digest.hexdigest()

    @retried
    def supports(self, rules: Rules, limits: Limits) -> bool:
        if rules.game not in self.games or not self._has("supports"):
            return rules.game in self.games
        with self.open(limits) as factory, suppress(*FAILURES):
            return factory.supports(rules)
        return True  # The plugin failed, and will forfeit when its match starts.

    @retried
    def arrange(self, rules: Rules, seed: int) -> Rules:
        if rules.source is not None or not self._has("source"):
            return rules
        with self.open(self.limits) as factory, suppress(*FAILURES):
            return replace(rules, source=factory.source(rules, derive(seed, "source", self.name)))
        return rules  # The plugin failed, and will forfeit when its match starts.

    @contextmanager
    def open(self, limits: Limits) -> Iterator["LoadedFactory | SandboxFactory"]:
        if self.failure:
            raise replace(self.failure, role=self.role)
        limits = replace(limits, from_class=self.limits.from_class)
        with _factory(self.code, self.profile, limits, self.root) as factory:
            factory.name = self.name
            yield factory

    def open_spread(self, limits: Limits, cores: int) -> AbstractContextManager[PlayerFactory]:
        plain = self.profile is not None and not self.profile.lane_native
        if cores == 1 or limits.in_process or not plain:
            return self.open(limits)
        from arena.sandbox.spread import SpreadFactory

        return SpreadFactory(lambda: cast(Any, self.open(limits)), cores)

    def _has(self, method: str) -> bool:
        return not self.failure and self.profile is not None and method in self.profile.overridden


def plugin(
    name: str,
    files: Files,
    role: Role | None,
    limits: Limits,
    entry: str | None = None,
    class_name: str | None = None,
    parameters: Parameters = MappingProxyType({}),
) -> PluginSpec:
    """Probe a submission that is held in memory, and return its spec.

    Args:
        name: What tables call the player.
        files: The content of each file, by its relative path.
        role: The side that is wanted, or None for whichever side its class plays.
        limits: The limits under which it is probed.
        entry: The file that holds the strategy, if that is known.
        class_name: The strategy's class, if that is known.
        parameters: The arguments for the class.
    """
    python, failure = {}, None
    for path in filter(is_python, sorted(files)):
        try:
            python[path] = as_script(path, files[path])
        except UnreadableNotebook as error:
            failure = Forfeit("load-error", str(error), Path(path).name)
    if failure and (not python or (entry and entry not in python)):
        return PluginSpec(name, role or "learner", PluginSource(name, {}), failure=failure)
    return _probe(PluginSource(name, python, role, entry, class_name, dict(parameters)), limits)


def plugin_file(
    path: Path, class_name: str | None, parameters: Parameters, role: Role | None, limits: Limits
) -> PluginSpec:
    """Probe a file, together with the files beside it that it imports, and return its spec."""

    def sibling(name: str) -> Files:
        file, folder = path.with_name(f"{name}.py"), path.with_name(name)
        if file.is_file():
            return {file.name: read_file(file)}
        inside = read_archive(folder) if folder.is_dir() else {}
        return {f"{name}/{inner}": source for inner, source in inside.items()}

    entry = tidy_name(path.name)
    files = with_siblings(entry, read_file(path), sibling)
    name = entry.rpartition(".")[0] + (f"::{class_name}" if class_name else "")
    if parameters:
        name += ":" + ",".join(f"{key}={value}" for key, value in parameters.items())
    code = PluginSource(name, files, role, entry, class_name, dict(parameters))
    spec = _probe(code, limits, str(path.absolute().parent))
    if spec.unfit and spec.unfit.kind == "other-side":
        raise UsageError(f"{path}: {spec.unfit.cause}; the learner comes first")
    return spec


def plugins_in(folder_or_zip: Path, role: Role, limits: Limits) -> list[PluginSpec]:
    """Return the plugins of one side in a folder or a ZIP: one per file, sub-folder or ZIP."""
    limits = replace(limits, from_class=True)
    archive = read_archive(folder_or_zip)
    on_disk = folder_or_zip.is_dir()
    tops = {path.partition("/")[0] for path in [*archive, *archive.spoiled]}
    wrapped = not on_disk and len(tops) == 1 and not tops & {*archive, *archive.spoiled}
    under = f"{min(tops)}/" if wrapped else ""  # Zipping a folder puts everything inside it.

    groups: dict[str, dict[str, bytes]] = {}
    for path, source in archive.items():
        path = path.removeprefix(under)
        groups.setdefault(path.partition("/")[0], {})[path] = source
    spoiled = {
        path.removeprefix(under).partition("/")[0]: Forfeit("load-error", cause, Path(path).name)
        for path, cause in archive.spoiled.items()
        if not (is_notebook(path) and path.removeprefix(under).partition("/")[0] in groups)
    }
    for top, files in list(groups.items()):
        # A notebook of plots is no player, and one beside its export would be a second.
        exported = is_notebook(top) and f"{top.rpartition('.')[0]}.py" in groups
        if exported or all(is_notebook(p) and not holds_strategy(files[p]) for p in files):
            del groups[top]

    def sibling(name: str) -> Files:
        return groups.get(f"{name}.py") or groups.get(name, {})

    def load(top: str) -> PluginSpec:
        name = top.rpartition(".")[0] if is_python(top) or top.lower().endswith(".zip") else top
        root = str(folder_or_zip.absolute()) if on_disk else ""
        if top in spoiled:
            return PluginSpec(name, role, PluginSource(name, {}), failure=spoiled[top])
        if top in groups[top]:
            code = PluginSource(name, with_siblings(top, groups[top][top], sibling), role, top)
            return _probe(code, limits, root)
        files = {path.partition("/")[2]: source for path, source in groups[top].items()}
        return _probe(PluginSource(name, files, role), limits, root and str(Path(root, top)))

    order = sorted({*groups, *spoiled})
    found = dict(zip(order, probe_each(load, order, limits), strict=True))
    helpers = {"__init__.py"} | {
        path.partition("/")[0]
        for top, spec in found.items()
        if is_python(top)
        for path in spec.code.files
        if path != top
    }
    specs = [spec for top, spec in found.items() if _plays(spec, role, top in helpers)]
    if not specs:
        raise UsageError(f"{folder_or_zip}: it has no .py file with a subclass of {role.title()}")
    return specs


def probe_each(load: Callable[[T], Made], items: Iterable[T], limits: Limits) -> list[Made]:
    """Load many plugins, with a sandbox for each core."""
    if limits.in_process:
        return [load(item) for item in items]
    from multiprocessing.pool import ThreadPool

    with ThreadPool() as pool:  # Unlike an executor's, its threads do not hold up Ctrl-C.
        loading = pool.map_async(load, items, chunksize=1)
        while not loading.ready():
            loading.wait(0.5)  # On Windows, a wait without an end is deaf to Ctrl-C.
        return loading.get()


def _plays(spec: PluginSpec, role: Role, imported: bool) -> bool:
    """Return whether a file in a folder is a player of this side, and not a helper or a rival's."""
    kind = spec.unfit and spec.unfit.kind
    if kind == "other-side" or (kind == "no-strategy" and imported):
        return False
    return not spec.failure or likely_role(spec.code.files) in (role, None)


@retried
def _probe(code: PluginSource, limits: Limits, root: str = "") -> PluginSpec:
    """Load the files once to find their strategy, and return a spec with its profile or failure."""
    spare = {*spare_notebooks(code.files)} - {code.entry}
    code = replace(code, files={p: source for p, source in code.files.items() if p not in spare})
    role = code.role or likely_role(code.files) or "learner"
    spec = PluginSpec(code.name, role, code, limits, root)
    if not code.files:
        return replace(spec, failure=Forfeit("load-error", "there is no .py file or notebook"))
    found: PluginProfile | NoStrategy | Forfeit
    with _factory(code, None, limits, root) as factory:
        try:
            found = factory.probe()
        except FAILURES as error:
            blame = factory.blame if isinstance(factory, LoadedFactory) else factory.origin.blame
            found = copy(blame(error, "import", "load-error"))
    spec = replace(spec, output=factory.output)
    if isinstance(found, PluginProfile):
        code = replace(code, entry=found.entry, class_name=found.class_name)
        return replace(spec, role=found.role, code=code, profile=found)
    if isinstance(found, Forfeit):
        add_cure(found, game="")
        return replace(spec, failure=found)
    if found.kind == "usage":
        raise UsageError(found.cause)
    failure = Forfeit("load-error", found.cause, found.file, found.line)
    return replace(spec, failure=failure, unfit=found)


@contextmanager
def _factory(
    code: PluginSource, profile: PluginProfile | None, limits: Limits, root: str
) -> Iterator["LoadedFactory | SandboxFactory"]:
    """Open a plugin, in a sandbox or in this process. Every run of a plugin starts here."""
    if limits.from_class:
        from arena.sandbox.guards import require_guards

        require_guards(limits)
    if not limits.in_process:
        from arena.sandbox.factory import SandboxFactory

        with SandboxFactory(code, profile, limits) as sandboxed:
            yield sandboxed
        return
    factory = LoadedFactory(code, root)
    states = random.getstate(), np.random.get_state()
    try:
        yield factory
    finally:
        factory.modules.forget()
        random.setstate(states[0])
        np.random.set_state(states[1])
