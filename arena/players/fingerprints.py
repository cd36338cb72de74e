"""Hashes source code, so that a stored match is reused until the code behind it changes."""

import ast
import sys
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib.util import resolve_name
from pathlib import Path

BUILT_IN = "arena_strategies"


@cache
def source_hash(*modules: str) -> bytes:
    """Return a hash of these modules, and of all that they import from their own packages.

    A package that is named stands for every module in it.
    """
    packages = {name.partition(".")[0] for name in modules} | {BUILT_IN}
    unread = [name for module in modules for name in _with_contents(module)]
    sources: dict[str, bytes] = {}
    while unread:
        name = unread.pop()
        if name not in sources and name.partition(".")[0] in packages:
            sources[name], imported = _read(name)
            unread += imported
    return sha256(b"\0".join(sources[name] for name in sorted(sources) if sources[name])).digest()


def class_hash(cls: type) -> bytes:
    """Return a hash of the code of a class and its bases, except the arena's own base classes."""
    modules = {base.__module__ for base in cls.__mro__[1:]}
    outside = {m for m in modules if m.partition(".")[0] not in ("arena", *sys.stdlib_module_names)}
    return b"".join(source_hash(module) for module in (cls.__module__, *sorted(outside)))


def _with_contents(module: str) -> Iterator[str]:
    """Yield a module's name and, if it is a package, the name of every module in it."""
    yield module
    if (file := _file(module)) and file.name == "__init__.py":
        for inner in file.parent.rglob("*.py"):
            parts = inner.relative_to(file.parent).with_suffix("").parts
            yield ".".join((module, *parts)).removesuffix(".__init__")


def _file(name: str) -> Path | None:
    """Find a module's source file without importing it."""
    top, *inner = name.split(".")
    module = sys.modules.get(top)
    files = [] if inner else [Path(getattr(module, "__file__", None) or "")]
    for root in getattr(module, "__path__", []):
        files += [Path(root, *inner, "__init__.py"), Path(f"{Path(root, *inner)}.py")]
    return next((file for file in files if file.suffix == ".py" and file.is_file()), None)


@cache
def _read(name: str) -> tuple[bytes, list[str]]:
    """Return a module's source and the names that it imports. Both are empty for no module."""
    if (file := _file(name)) is None:
        return b"", []
    source, imported = file.read_bytes(), []
    package = name if file.name == "__init__.py" else name.rpartition(".")[0]
    try:
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                imported += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                home = resolve_name("." * node.level + (node.module or ""), package)
                imported += [home, *(f"{home}.{alias.name}" for alias in node.names)]
    except (SyntaxError, ImportError):  # a user's file may have been edited since it was imported
        pass
    return source, imported
