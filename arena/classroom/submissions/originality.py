"""Tell whether a submission borrows the built-ins, or is the same as a classmate's."""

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


def from_scratch(player: PlayerSpec) -> PlayerSpec:
    """Return the player, barred from importing the built-ins.

    A player that plainly imports or subclasses one becomes `Ineligible`, and forfeits.
    """
    if isinstance(player, PluginSpec) and not player.failure:
        if not any(map(imports_built_ins, player.code.files.values())):
            return replace(player, code=replace(player.code, built_ins=False))
    elif not isinstance(player, ClassSpec) or not any(
        base.__module__.partition(".")[0] == PACKAGE for base in player.strategy.__mro__
    ):
        return player
    return Ineligible(player.name, player.role, BORROWED)


def imports_built_ins(source: bytes) -> bool:
    """Return whether a file imports the built-ins at its top level.

    A trial under `if __name__ == "__main__":` may import them.
    """
    module = parsed(source)
    for node in module.body if module else ():
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [getattr(node, "module", None) or alias.name for alias in node.names]
            if any(name.partition(".")[0] == PACKAGE for name in names):
                return True
    return False


def same_as(sources: Mapping[str, Mapping[str, bytes]]) -> dict[str, list[str]]:
    """Return, for each student, the others whose code is equal apart from comments and names."""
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
