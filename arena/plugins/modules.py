"""Imports a plugin's files from memory, with a separate copy of the modules for each lane."""

import builtins
import linecache
import marshal
import posixpath
import sys
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path, PurePosixPath
from types import CodeType, ModuleType
from typing import Any, cast

from arena.plugins.imports import LIBRARIES, text_of
from arena.plugins.notebooks import cells_of, is_notebook

_numbers = count(1)
MODULE_PREFIX = r"\bplugin\d+_\w+\."
"""Matches a plugin's module in Python's messages, where it would puzzle the author."""


class Modules:
    """A plugin's files, each compiled once. `root` is the folder that they were read from."""

    def __init__(self, files: Mapping[str, bytes], root: str = "") -> None:
        self.root = root
        self.cells = {
            path: cells_of(str(Path(root, path)) if root else path, source)
            for path, source in files.items()
        }
        """Each file's source, by the name that errors give it; a notebook has one for each cell."""
        self.places: dict[str, str | None] = {}
        """The file behind each importable path, such as `lib/maths`; None for a bare folder."""
        for path in files:
            self.places |= dict.fromkeys(
                str(up) for up in PurePosixPath(path).parents if str(up) not in self.places
            )
            self.places[place_of(path)] = path
        self.compiled: dict[str, bytes] = {}
        self.registered: list[str] = []

    def code(self, filename: str, source: bytes) -> CodeType:
        """Return a new copy of a file's compiled code.

        It is a copy because Python tunes bytecode to one class, and each lane has a class of its
        own.
        """
        if filename not in self.compiled:
            lines = [f"{line}\n" for line in text_of(source).split("\n")]
            linecache.cache[filename] = (len(source), None, lines, filename)
            if b"\0" in source:
                raise SyntaxError("this is not plain text; save it as UTF-8", (filename, 1, 0, ""))
            self.compiled[filename] = marshal.dumps(
                compile(source, filename, "exec", dont_inherit=True)
            )
        return cast(CodeType, marshal.loads(self.compiled[filename]))

    def forget(self) -> None:
        """Let go of every copy made so far."""
        while self.registered:
            sys.modules.pop(self.registered.pop(), None)


def place_of(path: str) -> str:
    """Return the path by which a file is imported.

    >>> place_of("lib/maths.py"), place_of("lib/__init__.py")
    ('lib/maths', 'lib')
    """
    if is_notebook(path):  # No import can name it.
        return path
    folder, name = posixpath.split(path[:-3])
    return (folder or ".") if name == "__init__" else path[:-3]


class LaneModules:
    """One lane's own modules. Their `import` statements lead to each other, whenever they run."""

    def __init__(self, modules: Modules) -> None:
        self.modules = modules
        self.loaded: dict[str, ModuleType] = {}
        self.builtins = {**vars(builtins), "__import__": self._import}

    def load(self, place: str) -> ModuleType:
        """Return this lane's module for an importable path, and run its file the first time."""
        if place in self.loaded:
            return self.loaded[place]
        # dataclasses and pickle look a class's module up by name, so each needs one of its own.
        name = f"plugin{next(_numbers)}_{''.join(filter(str.isalnum, place)) or 'package'}"
        module = self.loaded[place] = sys.modules[name] = ModuleType(name)
        self.modules.registered.append(name)
        if path := self.modules.places[place]:
            names = vars(module)
            names.update(__file__=str(Path(self.modules.root, path)), __builtins__=self.builtins)
            names["__plugin_path__"] = path
            try:
                for filename, source in self.modules.cells[path].items():
                    exec(self.modules.code(filename, source), names)
            except BaseException:
                del self.loaded[place]
                raise
        return module

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        """Stand in for `__import__`, and look among the plugin's own files first."""
        parts = name.split(".") if name else []
        importer = (globals or {}).get("__plugin_path__", "")
        if level:
            folder = posixpath.normpath(posixpath.join(importer, *[".."] * level))
        elif parts[0] in LIBRARIES or not (folder := self._home(parts[0], importer)):
            try:
                return builtins.__import__(name, None, None, fromlist or ())
            except ModuleNotFoundError:  # The plugin may have put a folder of its own on sys.path.
                homes = [p for p in self.modules.places if p.endswith(f"/{parts[0]}")]
                if len(homes) != 1:
                    raise
                folder = posixpath.dirname(homes[0])
        chain: list[ModuleType] = []
        for part in parts or ["."]:
            folder = _inside(folder, part)
            if folder not in self.modules.places:
                raise ModuleNotFoundError(f"No module named {'.' * level + name!r}", name=name)
            chain.append(self.load(folder))
            if len(chain) > 1:
                vars(chain[-2]).setdefault(part, chain[-1])
        for member in fromlist or ():
            if _inside(folder, member) in self.modules.places and not hasattr(chain[-1], member):
                setattr(chain[-1], member, self.load(_inside(folder, member)))
        return chain[-1 if fromlist else 0]

    def _home(self, name: str, importer: str) -> str:
        """Return the nearest folder, from the importer's upward, that has this module, or ""."""
        folder = importer
        while folder != ".":
            folder = posixpath.dirname(folder) or "."
            path = self.modules.places.get(_inside(folder, name), importer)
            # A `random.py` that imports random means Python's own, as does a bare folder `random`.
            if path != importer and (path or name not in sys.stdlib_module_names):
                return folder
        return ""


def _inside(folder: str, name: str) -> str:
    if folder == ".":
        return name
    return folder if name == "." else f"{folder}/{name}"
