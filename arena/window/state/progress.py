"""Keeps the story's progress, the puzzles' stars, the language and the mute in the data folder."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from arena.play import words
from arena.play.progress import Progress
from arena.rules.errors import UsageError
from arena.window.state import saving


def current() -> Progress:
    """Return the one record that the story, the puzzles and the menus all change."""
    return _read(_path())


def store() -> None:
    """Write the progress to its file. If that fails, the progress lasts until the window closes."""
    # Another window may have finished chapters or won stars in the meantime.
    with suppress(OSError):
        current().merge(Progress.read(_path().read_bytes()))
    with suppress(OSError, UsageError):
        saving.store(_path().name, current().text())


def restore(language: str | None = None) -> None:
    """Speak this language from now on, or else the one that is remembered."""
    if language:
        remember_language(language)
    else:
        words.speak(current().language)


def remember_language(code: str) -> None:
    """Speak this language, now and in later windows."""
    words.speak(code)
    current().language = code
    store()


def muted() -> bool:
    """Return True if the person has turned the sound off."""
    return current().muted


def set_muted(mute: bool) -> None:
    """Turn the sound off or on, now and in later windows."""
    current().muted = mute
    store()


def _path() -> Path:
    return saving.data_folder() / "progress.json"


@cache
def _read(path: Path) -> Progress:
    try:
        return Progress.read(path.read_bytes())
    except OSError:
        return Progress()
