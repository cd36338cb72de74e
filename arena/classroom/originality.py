"""Whose work a submission is: the built-ins' under another name, or the same as a classmate's."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import PurePosixPath

from arena.classroom.spelling import HOOKS
from arena.entrants.classes import ClassEntrant
from arena.entrants.entrant import Entrant
from arena.entrants.plugins import PluginEntrant
from arena.plugins.imports import parsed
from arena.tournament.lineup import Ineligible

PACKAGE = "arena_strategies"
BORROWED = f"it imports {PACKAGE}, and using a built-in does not count as implementing it"
ASSIGNMENTS = (ast.Assign, ast.AnnAssign)


def from_scratch(entrant: Entrant) -> Entrant:
    """The entrant without the built-ins at hand; one that plainly imports them forfeits."""
    if isinstance(entrant, PluginEntrant) and not entrant.failure:
        if not any(map(_imports_built_ins, entrant.code.files.values())):
            return replace(entrant, code=replace(entrant.code, built_ins=False))
    elif not isinstance(entrant, ClassEntrant) or not any(
        base.__module__.partition(".")[0] == PACKAGE for base in entrant.strategy.__mro__
    ):
        return entrant
    return Ineligible(entrant.name, entrant.role, BORROWED)


def _imports_built_ins(source: bytes) -> bool:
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
        if outline := _outline(files):
            groups[outline].append(student)
    alike = {student: group for group in groups.values() for student in group}
    return {name: [other for other in alike.get(name, ()) if other != name] for name in sources}


def _outline(files: Mapping[str, bytes]) -> str | None:
    """A digest that comments, layout, annotations and the author's own names do not change."""
    modules = [module for source in files.values() if (module := parsed(source))]
    nodes = [node for module in modules for node in ast.walk(module)]
    if not any(isinstance(node, ast.ClassDef) for node in nodes):
        return None
    members = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    members |= {node.attr for node in nodes if isinstance(node, ast.Attribute) and _stores(node)}
    for body in (node.body for node in nodes if isinstance(node, ast.Module | ast.ClassDef)):
        members |= _variables([each for each in body if isinstance(each, ASSIGNMENTS)])
    members |= {PurePosixPath(path).stem for path in files if len(files) > 1}
    members -= {*HOOKS, "game"}
    imported = {n.asname or n.name: n.name for n in nodes if isinstance(n, ast.alias)}
    try:
        texts = [" ".join(_Outliner(members, imported).words(each, {})) for each in modules]
    except (RecursionError, ValueError):  # it is nested too deeply, or a number is too long
        return None
    return sha256("\n".join(sorted(filter(None, texts))).encode()).hexdigest()


def _stores(node: ast.Name | ast.Attribute) -> bool:
    return isinstance(node.ctx, ast.Store)


def _variables(trees: Sequence[ast.AST]) -> set[str]:
    nodes = [node for tree in trees for node in ast.walk(tree)]
    stored = {node.id for node in nodes if isinstance(node, ast.Name) and _stores(node)}
    return stored | {node.arg for node in nodes if isinstance(node, ast.arg)}


class _Outliner:
    """Spells a tree out, with each of the author's names replaced by the order of its first use."""

    def __init__(self, members: set[str], imported: Mapping[str, str]) -> None:
        self.members, self.imported = members, imported
        self.numbers: dict[object, int] = {}

    def words(self, node: object, scope: Mapping[str, ast.AST]) -> Iterator[str]:
        """`scope` gives the function that each local variable belongs to."""
        match node:
            case ast.Expr(value=ast.Constant()) | ast.Import() | ast.ImportFrom() | ast.Pass():
                pass
            case ast.Module(body=parts) | list(parts):
                for part in parts:
                    yield from self.words(part, scope)
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                yield from self.words(ast.Assign([target], value), scope)
            case ast.Constant(value=value):
                yield ascii(value)
            case ast.Name(id=name) | ast.arg(arg=name) if name in scope:
                yield self._numbered((scope[name], name))
            case ast.Name(id=name) if name in self.imported:
                yield from self.words(self.imported[name], scope)
            case ast.Attribute(value=ast.Name(id=module), attr=name) if self._is_library(module):
                yield f"{self.imported[module]}.{name}"
            case ast.AST():
                if isinstance(node, ast.FunctionDef | ast.Lambda):
                    scope = {**scope, **dict.fromkeys(_variables([node]), node)}
                yield f"{type(node).__name__}("
                for field, value in ast.iter_fields(node):
                    if field != "returns":
                        yield from self.words(value, scope)
                        yield ","
            case str() if node in self.members:
                yield self._numbered(node)
            case _:
                yield ascii(node)

    def _is_library(self, name: str) -> bool:
        return name in self.imported and self.imported[name] not in self.members

    def _numbered(self, name: object) -> str:
        return f"#{self.numbers.setdefault(name, len(self.numbers))}"
