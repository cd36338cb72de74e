"""Lists the files that a confined child may read, which are Python and its libraries."""

import os
import sys
import sysconfig
from importlib.machinery import ModuleSpec
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path

from arena.sandbox.launch import holds_libraries

SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store"),
    *("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom"),
)
GROUPS = ("arena.strategies", "arena.games")


class Packages:
    """The arena's packages, and those that add strategies or games to it.

    An editable install may be found by listing its checkout, which a child must not do. So this
    is also an import finder, which remembers where they were.
    """

    def __init__(self) -> None:
        names = {"arena", "arena_assets"}
        for point in (point for group in GROUPS for point in entry_points(group=group)):
            names.add(point.module.partition(".")[0])
            if point.dist:
                names.update((point.dist.read_text("top_level.txt") or "").split())
        self.specs = {name: find_spec(name) for name in names if name.isidentifier()}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Return where one of these packages was found, or None for any other module."""
        return self.specs.get(name)

    def readable(self) -> set[Path]:
        """Return the paths that a child may read. They hold an editable install but not its
        checkout.
        """
        paths = [*SYSTEM, sysconfig.get_path("stdlib"), f"{sys.base_prefix}/lib"]
        paths += filter(holds_libraries, sys.path)
        for spec in filter(None, self.specs.values()):
            paths += spec.submodule_search_locations or [spec.origin or os.devnull]
        return {Path(path).resolve() for path in paths if os.access(path, os.R_OK)}
