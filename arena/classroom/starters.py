"""Write the files of `arena new`: a starter, a plain copy of a built-in, or a rubric."""

import re
from pathlib import Path

from arena.classroom.grading.rubric import SHIPPED, shipped_rubrics
from arena.players.registry import installed
from arena.plugins.copies import Copy, copies
from arena.results.disk import cause_of
from arena.rules.adapters import games_of
from arena.rules.errors import Role, UsageError, unknown
from arena.rules.parts import starter_of
from arena.rules.registry import GAMES


def starter(game: str, role: Role) -> bytes:
    """Return the source of a game's starter for one side."""
    if (source := starter_of(GAMES[game], role)) is None:
        raise UsageError(f"the game {game} comes with no {role} to start from")
    return source


def copy_of(name: str, game: str | None, role: Role | None) -> Copy:
    """Return the plain copy of a built-in, for this game and side if they are given."""
    named = [copy for copy in copies() if copy.name == name.lower()]
    if not named:
        names = sorted({copy.name for copy in copies()})
        if any(entry.name == name for entry in installed()):
            raise UsageError(f"--from {name}: it has no plain copy; these do: {', '.join(names)}")
        advice = "`arena list GAME` marks with * the strategies that have one"
        raise UsageError(f"--from: {unknown('plain copy', name, names, advice)}")
    if not (named := [copy for copy in named if role in (None, copy.role)]):
        raise UsageError(f"--from {name}: that is a learner; leave out --adversary")
    games = [each for each in GAMES if any(copy.game == each for copy in named)]
    for copy in named:
        if copy.game == (game or games[0]):
            return copy
    for copy in named:
        if game in games_of(copy.role, copy.game):
            return copy
    raise UsageError(f"--from {name}: it has no copy for {game}; try --game {' or '.join(games)}")


def write_plugin(path: Path, source: bytes) -> None:
    """Write a new plugin's file, and refuse a name under which it could not play."""
    if path.suffix != ".py":
        raise UsageError(f"{path}: a plugin's file ends in .py; try {path.stem or 'mine'}.py")
    if path.stem in ("arena", "math", "numpy"):
        raise UsageError(f"{path} would hide the {path.stem} that plugins import; try mine.py")
    create(path, source)


def write_rubric(path: Path, name: str) -> list[Path]:
    """Write a shipped rubric out, with the plugins that it names, and return all their paths.

    Nothing is overwritten, and nothing is written if another file is in the way.
    """
    if path.suffix.lower() != ".toml":
        raise UsageError(f"{path}: a rubric's file ends in .toml; try {path.stem or 'course'}.toml")
    if (name := name.lower()) not in shipped_rubrics():
        raise UsageError(f"--rubric: {unknown('shipped rubric', name, shipped_rubrics())}")
    text = (SHIPPED / f"{name}.toml").read_text("utf-8")
    named = dict.fromkeys(re.findall(r'"(parts/\w+\.py)', text))
    parts = {path.parent / part: (SHIPPED / part).read_bytes() for part in named}
    for part, content in parts.items():
        if part.exists() and not (part.is_file() and part.read_bytes() == content):
            raise UsageError(f"{part}: the rubric needs this name; write it into another folder")
    create(path, text.encode())
    for part, content in parts.items():
        if not part.exists():
            create(part, content)
    return [path, *parts]


def create(path: Path, content: bytes) -> None:
    """Write a new file, and refuse to replace an old one."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(exist_ok=False)
    except OSError as error:
        cause = "it is there already" if path.is_file() else error.strerror
        raise UsageError(f"{path}: {cause}; choose another name") from None
    try:
        path.write_bytes(content)
    except OSError as error:
        path.unlink()
        raise UsageError(f"{path}: not written: {cause_of(error)}") from None
