"""Chooses the strategy among the classes in a plugin's files, or says why none will do."""

import inspect
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import PurePosixPath
from types import CodeType, ModuleType

from arena.plugins.imports import imported_names, text_of
from arena.plugins.notebooks import is_notebook
from arena.rules.adapters import role_of
from arena.rules.errors import Role
from arena.rules.players import Player

STRATEGY_WORDS = re.compile(r"Learner|Adversary|arena_strategies|def +(predict|reveal)\b")
MAKES_A_CLASS = re.compile(r"^[ \t]*class +\w+|\btype\(|^[A-Z]++[a-z]\w* *= *[\w.]+\(", re.M)


@dataclass(frozen=True)
class Candidate:
    """A class that may be the plugin's strategy, and the file in which it was found."""

    path: str
    name: str
    """The module's name for the class. If a function made the class, it is not `__name__`."""
    strategy: type[Player]


def holds_strategy(source: bytes) -> bool:
    """Return whether a file's text seems to define a strategy."""
    text = text_of(source)
    return bool(MAKES_A_CLASS.search(text) and STRATEGY_WORDS.search(text))


def spare_notebooks(files: Mapping[str, bytes]) -> list[str]:
    """Return the notebooks that need not be run.

    If a script holds a strategy, that is all of them. Beside other scripts, it is those without
    one.
    """
    holders = {path for path, source in files.items() if holds_strategy(source)}
    scripts = {path for path in holders if not PurePosixPath(path).name.startswith("test_")}
    notebooks = [path for path in files if is_notebook(path)]
    if scripts - {*notebooks}:
        return notebooks
    if len(notebooks) == len(files):
        return []
    return [path for path in notebooks if path not in holders]


def likely_entries(files: Mapping[str, bytes]) -> list[str]:
    """Return the files that may define the strategy, leaving out tests and plotting scripts."""
    paths = [path for path in files if not PurePosixPath(path).name.startswith("test_")]
    makers = [path for path in paths if MAKES_A_CLASS.search(text_of(files[path]))]
    likely = [path for path in makers if STRATEGY_WORDS.search(text_of(files[path]))]
    rest = {path: imported_names(files[path]) for path in {*makers} - {*likely}}
    # A file that imports a likely one may hold a subclass, without using any of the words.
    queue = list(likely)
    while queue:
        names = set(PurePosixPath(queue.pop()).with_suffix("").parts)
        importers = [path for path, imported in rest.items() if names & imported]
        rest = {path: imported for path, imported in rest.items() if path not in importers}
        likely += importers
        queue += importers
    return sorted(likely or paths or files)


def likely_role(files: Mapping[str, bytes]) -> Role | None:
    """Return the side that a plugin plays, if its text leaves no doubt. Nothing is run."""
    text = "\n".join(map(text_of, files.values()))
    learner = re.search(r"Learner\s*\)|def +predict\b", text)
    adversary = re.search(r"Adversary\s*\)|def +reveal\b", text)
    if bool(learner) == bool(adversary):
        return None
    return "learner" if learner else "adversary"


def candidates_in(path: str, module: ModuleType) -> list[Candidate]:
    """Return every learner and adversary class that a loaded file has at its top level."""
    return [
        Candidate(path, name, value)
        for name, value in vars(module).items()
        if isinstance(value, type) and role_of(value)
    ]


def is_own(strategy: type) -> bool:
    """Return whether the plugin made this class, and did not merely import it from a library."""
    home = sys.modules.get(strategy.__module__)
    return hasattr(home, "__plugin_path__") or vars(home or object).get(strategy.__name__) is None


def narrow(candidates: list[Candidate], plugin_name: str) -> list[Candidate]:
    """Narrow the candidates by each preference in turn, skipping any that would leave none."""
    used = {c.name: _names_used(c.strategy) for c in candidates}

    def serves_another(c: Candidate) -> bool:
        return any(
            issubclass(other.strategy, c.strategy) or c.name in used[other.name]
            for other in candidates
            if other.strategy is not c.strategy and other.name[0] != "_"
        )

    preferences: list[Callable[[Candidate], bool]] = [
        lambda c: not c.name.startswith("_"),
        lambda c: not serves_another(c),
        lambda c: not inspect.isabstract(c.strategy),
        lambda c: not required_parameters(c.strategy),
        lambda c: role_of(c.strategy) == "learner",
        lambda c: c.path == getattr(sys.modules[c.strategy.__module__], "__plugin_path__", c.path),
        lambda c: _letters(c.name) == _letters(plugin_name),
        lambda c: _letters(PurePosixPath(c.path).stem) in (_letters(plugin_name), "main"),
    ]
    left = candidates
    for preferred in preferences:
        left = [c for c in left if preferred(c)] or left
    return list({c.strategy: c for c in left}.values())


def own_methods(strategy: type) -> dict[str, CodeType]:
    """Return the methods that the plugin wrote for this class, in its own base classes too."""
    return {
        name: code
        for base in reversed(strategy.__mro__)
        if is_own(base)
        for name, value in vars(base).items()
        if (code := getattr(getattr(value, "__func__", value), "__code__", None))
    }


def required_parameters(strategy: type) -> list[str]:
    """Return the names of the parameters of `__init__` that have no default."""
    if strategy.__init__ is object.__init__ or init_lacks_self(strategy):  # type: ignore[misc]
        return []
    return [
        p.name
        for p in inspect.signature(strategy).parameters.values()
        if p.default is p.empty and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
    ]


def init_lacks_self(strategy: type) -> bool:
    """Return whether the plugin wrote `def __init__():`, which Python could never call."""
    init = own_methods(strategy).get("__init__")
    return init is not None and not (init.co_argcount or init.co_flags & inspect.CO_VARARGS)


def missing_method(candidate: Candidate) -> tuple[str, CodeType | None]:
    """Return a sentence on the method that a class lacks, and any method that misspells it."""
    missing = min(candidate.strategy.__abstractmethods__)
    methods = own_methods(candidate.strategy)
    others = {name.lower(): name for name in methods if not hasattr(Player, name)}
    cause = f"{candidate.name} has no method {missing}"
    for close in get_close_matches(missing, others.keys() - {missing}, n=1):
        name = others[close]
        return f"{cause}; is {name} a misspelling of it?", methods[name]
    return f"{cause}; define it, indented inside the class", None


def no_strategy(modules: list[ModuleType], empty: bool) -> str:
    """Return a sentence on why these modules hold no strategy, and what to write."""
    for module in modules:
        for name, value in vars(module).items():
            for method, base in (("predict", "Learner"), ("reveal", "Adversary")):
                if isinstance(value, type) and is_own(value) and hasattr(value, method):
                    return (
                        f"{name} is not yet a strategy; add `from arena import {base}` at the top "
                        f"of the file, and write `class {name}({base}):`"
                    )
    problem = "the file is empty" if empty else "there is no strategy class"
    return f"{problem}; define a subclass of arena.Learner or arena.Adversary"


def _names_used(strategy: type) -> set[str]:
    """Return the names that a class's own methods mention."""

    def within(code: CodeType) -> Iterator[str]:
        yield from code.co_names
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                yield from within(constant)

    return {name for code in own_methods(strategy).values() for name in within(code)}


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name)).lower()
