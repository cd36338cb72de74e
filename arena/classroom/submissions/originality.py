"""Whose work a submission is: the built-ins' under another name, or the same as a classmate's."""

import ast
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from pathlib import PurePosixPath

from arena.classroom.submissions.outlines import outline
from arena.players.classes import ClassSpec
from arena.players.plugins import PluginSpec
from arena.players.spec import PlayerSpec
from arena.plugins.imports import parsed
from arena.tournament.lineup import Ineligible

PACKAGE = "arena_strategies"
BORROWED = f"it imports {PACKAGE}, and using a built-in does not count as implementing it"


def from_scratch(player_spec: PlayerSpec) -> PlayerSpec:
    """The entrant without the built-ins at hand; one that plainly imports them forfeits."""
    if isinstance(player_spec, PluginSpec) and not player_spec.failure:
        if not any(map(imports_built_ins, player_spec.code.files.values())):
            return replace(player_spec, code=replace(player_spec.code, built_ins=False))
    elif not isinstance(player_spec, ClassSpec) or not any(
        base.__module__.partition(".")[0] == PACKAGE for base in player_spec.strategy.__mro__
    ):
        return player_spec
    return Ineligible(player_spec.name, player_spec.role, BORROWED)


def imports_built_ins(source: bytes) -> bool:
    """Only the top of the file is read: a trial under `if __name__ == ...` may import them."""
    module = parsed(source)
    for node in module.body if module else ():
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [getattr(node, "module", None) or alias.name for alias in node.names]
            if any(name.partition(".")[0] == PACKAGE for name in names):
                return True
    return False


def same_as(sources: Mapping[str, Mapping[str, bytes]]) -> dict[str, list[str]]:
    """For each student, the others whose code is equal once comments and names are set aside."""
    groups = defaultdict(list)
    for student, files in sources.items():
        if digest := _digest(files):
            groups[digest].append(student)
    alike = {student: group for group in groups.values() for student in group}
    return {name: [other for other in alike.get(name, ()) if other != name] for name in sources}


def _digest(files: Mapping[str, bytes]) -> str | None:
    """Return a hash of the files' outline, or None if they hold no class."""
    modules = [module for source in files.values() if (module := parsed(source))]
    if not any(isinstance(node, ast.ClassDef) for module in modules for node in ast.walk(module)):
        return None
    # The files are ordered by their own outlines, since their names are the author's to choose.
    modules.sort(key=lambda module: outline(module.body) or [])
    own = [PurePosixPath(path).stem for path in files if len(files) > 1]
    words = outline([statement for module in modules for statement in module.body], own)
    return sha256(" ".join(words).encode()).hexdigest() if words else None
