"""Which of its neighbours a plugin's file imports, told from its text without running it."""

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
"""The warning filters are global, and Python 3.11's parser is not safe in threads."""


def text_of(source: bytes) -> str:
    return source.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").replace("\r", "\n")


def parse(text: str) -> ast.Module:
    """The syntax tree, with no warning printed; whatever is wrong raises `SyntaxError`."""
    if len(text) > LONGEST_PARSED:
        raise SyntaxError("too long")
    try:
        with _parsing, warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error)) from None


def parsed(source: bytes | str) -> ast.Module | None:
    """The syntax tree, or None if there is none; loading the file will then say why."""
    with suppress(SyntaxError):
        return parse(source if isinstance(source, str) else text_of(source))
    return None


def imported_names(source: bytes) -> set[str]:
    """The first part of each imported name. A file that cannot be parsed is read line by line."""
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
    """A file and all that it imports from its folder; `sibling` gives the files behind a name."""
    files, unread = {path: source}, [source]
    seen = {path.removesuffix(".py"), *LIBRARIES, *sys.stdlib_module_names}
    while unread:
        for name in sorted(imported_names(unread.pop()) - seen):
            seen.add(name)
            found = sibling(name)
            files.update(found)
            unread += found.values()
    return files
