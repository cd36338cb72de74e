"""Methods that the arena will never call, found by reading a plugin without running it."""

import ast
from collections.abc import Iterator
from difflib import get_close_matches

from arena.plugins.imports import parsed
from arena.plugins.notebooks import cells_of

HOOKS = (
    *("predict", "reveal", "instance", "start", "update", "observe_draw"),
    *("guarantee", "supports", "__init__"),
)


def misspelt_methods(files: dict[str, bytes]) -> list[str]:
    """A sentence for each method that nothing calls, and that looks meant for the arena."""
    cells = (cell for path, source in files.items() for cell in cells_of(path, source).items())
    modules = {name: tree for name, source in cells if (tree := parsed(source))}
    nodes = [node for module in modules.values() for node in ast.walk(module)]
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    used |= {node.id for node in nodes if isinstance(node, ast.Name)}
    return [
        f"{name}, line {line}: {problem}"
        for name, module in modules.items()
        for line, problem in _strays(module, used)
    ]


def _strays(module: ast.Module, used: set[str]) -> Iterator[tuple[int, str]]:
    for cls in (node for node in ast.walk(module) if isinstance(node, ast.ClassDef) and node.bases):
        methods = {node.name: node for node in cls.body if isinstance(node, ast.FunctionDef)}
        missing = [hook for hook in HOOKS if hook not in methods]
        for name, method in methods.items():
            close = get_close_matches(name.lower(), missing, n=1, cutoff=0.75)
            if close and name not in used and name not in HOOKS:
                yield method.lineno, f"nothing calls {name}; did you mean {close[0]}?"
    for node in ast.walk(module):
        for inner in node.body if isinstance(node, ast.Module | ast.FunctionDef) else ():
            if not isinstance(inner, ast.FunctionDef) or inner.name in used:
                continue
            if inner.name in HOOKS and [each.arg for each in inner.args.args[:1]] == ["self"]:
                yield inner.lineno, f"{inner.name} is no method of a class; check its indent"
