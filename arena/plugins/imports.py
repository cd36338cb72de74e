"""Finds which of its neighbours a plugin's file imports, from its text and without running it."""

import ast
import re
import sys
import warnings
from _thread import allocate_lock
from collections.abc import Callable, Mapping
from contextlib import suppress

LIBRARIES = frozenset({"arena", "arena_strategies", "numpy", "scipy"})
"""No file of a plugin can stand in for these."""
LONGEST_PARSED = 500_000
"""A syntax tree can take 500 times its source's size, so no longer text is parsed at once."""
IMPORT_LINE = re.compile(r"^[ \t]*((?:from|import)\b(?:[^\n(\\]|\\\n)*+(?:\([^()]*+\))?)", re.M)

_parsing = allocate_lock()
"""A lock, since the warning filters are global and Python 3.11's parser is not thread-safe."""


def text_of(source: bytes) -> str:
    """Decode a file as UTF-8, with every kind of line ending as a newline."""
    return source.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").replace("\r", "\n")


def parse(text: str) -> ast.Module:
    """Return the syntax tree without printing warnings. Any problem raises `SyntaxError`."""
    if len(text) > LONGEST_PARSED:
        raise SyntaxError("too long")
    try:
        with _parsing, warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error)) from None


def parsed(source: bytes | str) -> ast.Module | None:
    """Return the syntax tree, or None if there is none. Loading the file will then say why."""
    with suppress(SyntaxError):
        return parse(source if isinstance(source, str) else text_of(source))
    return None


def imported_names(source: bytes) -> set[str]:
    """Return the first part of each imported name. A broken file is read line by line.

    >>> sorted(imported_names(b"import os.path; from helper import f"))
    ['helper', 'os']
    """
    whole = parsed(source)
    trees = [whole] if whole else map(parsed, set(IMPORT_LINE.findall(text_of(source))))
    names = []
    for node in (node for tree in trees if tree for node in ast.walk(tree)):
        if isinstance(node, ast.ImportFrom) and node.module:
            names.append(node.module)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            names += [alias.name for alias in node.names if alias.name != "*"]
    return {name.partition(".")[0] for name in names}


def with_siblings(
    path: str, source: bytes, sibling: Callable[[str], Mapping[str, bytes]]
) -> dict[str, bytes]:
    """Return a file and all that it imports from its folder, directly or not, by path.

    Args:
        path: The file's name.
        source: The file's content.
        sibling: Returns the files that an imported name stands for, which may be none.
    """
    files, unread = {path: source}, [source]
    seen = {path.removesuffix(".py"), *LIBRARIES, *sys.stdlib_module_names}
    while unread:
        for name in sorted(imported_names(unread.pop()) - seen):
            seen.add(name)
            found = sibling(name)
            files.update(found)
            unread += found.values()
    return files
