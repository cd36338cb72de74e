"""Which of its neighbours a plugin's file imports, told from its text without running it."""

import re
import sys
from collections.abc import Callable, Mapping

LIBRARIES = frozenset({"arena", "arena_strategies", "numpy", "scipy"})
"""No file of a plugin can stand in for these."""

STATEMENT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from[ \t]+\.*(\w+)|(?:from[ \t]+\.+[ \t]*)?import\b([ \t]*\([\w\s,]*|.*))",
    re.M,
)


def text_of(source: bytes) -> str:
    return source.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").replace("\r", "\n")


def imported_names(source: bytes) -> set[str]:
    """The first part of each imported name. A file with a syntax error has imports too."""
    names = set()
    for module, listed in STATEMENT.findall(text_of(source).replace(";", "\n")):
        names.update([module] if module else re.findall(r"(?:^|,)[\s(]*(\w+)", listed))
    return names


def with_siblings(
    path: str, source: bytes, sibling: Callable[[str], Mapping[str, bytes]]
) -> dict[str, bytes]:
    """A file and all that it imports from its folder; `sibling` gives the files behind a name."""
    files, unread = {path: source}, [source]
    seen = {path[:-3], *LIBRARIES, *sys.stdlib_module_names}
    while unread:
        for name in sorted(imported_names(unread.pop()) - seen):
            seen.add(name)
            found = sibling(name)
            files.update(found)
            unread += found.values()
    return files
