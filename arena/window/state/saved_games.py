"""Lists the saved games in the user's data folder."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from arena.results.records import Division
from arena.results.store import read_results
from arena.rules.errors import UsageError
from arena.window.state import saving


@dataclass(frozen=True)
class Listed:
    """One saved game, as the list shows it."""

    path: Path
    when: datetime
    division: Division | None
    """The division that holds the game. It is None if the file cannot be read;
    `problem` says why.
    """
    problem: str = ""


def saved_files() -> list[Path]:
    """Return the saved games' files, newest first. Each name begins with its date and time."""
    return sorted((saving.data_folder() / "games").glob("*.arena"), reverse=True)


def listed(path: Path) -> Listed:
    """Read a saved game for the list. A file that cannot be read is listed with its problem."""
    try:
        when = datetime.fromtimestamp(path.stat().st_mtime)
    except OSError:
        when = datetime.now()
    try:
        divisions = [division for division in read_results(path).divisions if division.matches]
    except UsageError as error:
        return Listed(path, when, None, str(error).replace(str(path), path.name))
    return Listed(path, when, divisions[0] if divisions else None, path.name)
