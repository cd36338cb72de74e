"""The plugin that a student starts from, and the house player that it is set beside."""

from pathlib import Path

from arena.rules.errors import Role, UsageError
from arena.rules.games import GAMES


def starter(game: str, role: Role) -> bytes:
    if (source := GAMES[game].starter(role)) is None:
        raise UsageError(f"the game {game} comes with no {role} to start from")
    return source


def reference(game: str, role: Role) -> str:
    if role not in GAMES[game].references:
        raise UsageError(f"the game {game} names no reference {role} to compare with")
    return GAMES[game].references[role]


def write_starter(path: Path, game: str, role: Role) -> None:
    if path.suffix != ".py":
        raise UsageError(f"{path}: a plugin's file ends in .py; try {path.stem or 'mine'}.py")
    if path.stem in ("arena", "math", "numpy"):
        raise UsageError(f"{path} would hide the {path.stem} that plugins import; try mine.py")
    create(path, starter(game, role))


def create(path: Path, content: bytes) -> None:
    """Write a new file, and never over an old one."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content)
    except OSError as error:
        cause = "it is there already" if path.is_file() else error.strerror
        raise UsageError(f"{path}: {cause}; choose another name") from None
