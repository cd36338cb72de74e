"""The story's progress, the language and the mute, kept in the user's data folder."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from arena.play import words
from arena.play.progress import Progress
from arena.rules.errors import UsageError
from arena.window.state import saving


def current() -> Progress:
    """The one record that the story and the menus all change."""
    return _read(_path())


def store() -> None:
    """Where nothing can be written, progress lasts until the window closes."""
    with suppress(OSError):  # Another window may have finished chapters in the meantime.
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
    words.speak(code)
    current().language = code
    store()


def muted() -> bool:
    return current().muted


def set_muted(mute: bool) -> None:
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
