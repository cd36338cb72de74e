"""Removes a notebook's experiments: the statements that try a strategy out, and must not be run.

A script keeps them under `if __name__ == "__main__"`, but a notebook has them among its cells.
"""

import ast
from collections.abc import Iterable, Iterator
from typing import Any

from arena.plugins.imports import parsed

RUNNERS = frozenset({"check", "exploit", "load", "play_match", "refute", "run_tournament", "sweep"})
"""These functions of the arena play matches, or read their results."""
NOTEBOOK_ONLY = ("IPython", "google", "ipywidgets")
PLOTTING = ("matplotlib", "seaborn", "plotly", "pylab")


class Experiments:
    """Follows a notebook from cell to cell, and notes which names belong to its experiments."""

    def __init__(self) -> None:
        self.names = {"get_ipython", "display"}
        self.arenas = {"arena"}
        """The names under which the arena was imported."""
        self.lasting: set[str] = set()
        """The modules and classes, which an experiment may use without spoiling them."""
        self.written: set[str] = set()
        """The modules that cells write to files. Their code has run already, as those cells."""

    def removed_from(self, text: str) -> str:
        """Return the next cell's text with its experiments blanked out."""
        tree = parsed(text)
        if tree is None:
            return text
        return blanked(text, [statement for statement in tree.body if self._skips(statement)])

    def _skips(self, statement: ast.stmt) -> bool:
        """Return whether a statement is an experiment, and note the names that it defines."""
        if isinstance(statement, ast.Import | ast.ImportFrom):
            return self._skips_import(statement)
        nodes = list(ast.walk(statement))
        if classes := {node.name for node in nodes if isinstance(node, ast.ClassDef)}:
            self.lasting |= classes
            self.names -= classes
            return False
        stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        if isinstance(statement, ast.FunctionDef):
            own = stored | {node.arg for node in nodes if isinstance(node, ast.arg)}
            self.names.discard(statement.name)
            if self._uses(nodes, self.names - own):
                self.names.add(statement.name)
            return False
        if not self._uses(nodes, self.names - _loop_variables(nodes)):
            self.names -= stored
            return False
        self.names |= stored | ({*_changed(nodes)} - self.lasting)
        return True

    def _skips_import(self, statement: ast.Import | ast.ImportFrom) -> bool:
        origin = ""
        if isinstance(statement, ast.ImportFrom):
            origin = statement.module or ""
        unavailable = []
        for alias in statement.names:
            package = (origin or alias.name).partition(".")[0]
            name = alias.asname or alias.name.partition(".")[0]
            unavailable.append(package in (*NOTEBOOK_ONLY, *self.written))
            self.lasting.add(name)
            self.names.discard(name)
            if package == "arena" and not origin:
                self.arenas.add(name)
            elif package == "arena" and name == "*":
                self.names |= RUNNERS
            elif (
                (package == "arena" and alias.name in RUNNERS)
                or package in (*NOTEBOOK_ONLY, *PLOTTING)
                or (package in self.written and name != (origin and alias.name))
            ):
                self.names.add(name)
        return all(unavailable)

    def _uses(self, nodes: list[ast.AST], names: set[str]) -> bool:
        for node in nodes:
            match node:
                case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)) if name in names:
                    return True
                case ast.Attribute(ast.Name(name), function) if function in RUNNERS:
                    if name in self.arenas:
                        return True
        return False


def _loop_variables(nodes: list[ast.AST]) -> set[str]:
    loops = (node.target for node in nodes if isinstance(node, ast.For | ast.comprehension))
    return {node.id for target in loops for node in ast.walk(target) if isinstance(node, ast.Name)}


def _changed(nodes: list[ast.AST]) -> Iterator[str]:
    """Yield the variables that are changed in place, as by `regrets.append(...)` or `a[0] = 1`."""
    for node in nodes:
        match node:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name) | ast.Subscript(ast.Name(name))))):
                yield name
            case ast.Subscript(ast.Name(name), _, ast.Store()):
                yield name


def blanked(text: str, statements: Iterable[Any]) -> str:
    """Replace each of these statements by an empty tuple that spans as many lines."""
    lines = text.encode().split(b"\n")  # A syntax tree counts columns in bytes.
    for each in sorted(statements, key=lambda each: (each.lineno, each.col_offset), reverse=True):
        first, last = each.lineno - 1, each.end_lineno
        before, after = lines[first][: each.col_offset], lines[last - 1][each.end_col_offset :]
        lines[first:last] = (before + b"(" + b"\n" * (last - first - 1) + b")" + after).split(b"\n")
    return b"\n".join(lines).decode()
