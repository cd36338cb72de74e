"""Finds the plain, standalone copies of the built-ins, which students read and edit."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from arena.plugins.choosing import likely_role
from arena.rules.errors import Role


@dataclass(frozen=True)
class Copy:
    """The source of one built-in strategy, written as a plugin."""

    name: str
    role: Role
    game: str
    source: str


@cache
def copies() -> tuple[Copy, ...]:
    """Return every file `copies/GAME/NAME.py` of the assets, sorted by game and name."""
    found = []
    for folder in (files("arena_assets") / "copies").iterdir():
        if not folder.is_dir():
            continue
        for file in folder.iterdir():
            if file.name.endswith(".py"):
                name = file.name.removesuffix(".py").replace("_", "-")
                role = likely_role({file.name: file.read_bytes()}) or "learner"
                found.append(Copy(name, role, folder.name, file.read_text("utf-8")))
    return tuple(sorted(found, key=lambda copy: (copy.game, copy.name)))
