"""Everything that the window says comes from `assets/story.toml`, or from a translation of it."""

import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from string import Formatter
from typing import Any

from arena.rules.errors import UsageError, unknown

EMPHASIS = "\ue000"
"""Stands for the file's asterisks, so that one in a player's name is only an asterisk."""

_translation: dict[str, str] = {}


def say(key: str, /, **values: object) -> str:
    """The text under a dotted key, with its `{blanks}` filled in."""
    template = _translation.get(key) or original()[key]
    return template.replace("*", EMPHASIS).format(**values)


@lru_cache(maxsize=256)
def figure(value: float) -> str:
    """A score as people read it: whole if it is, and with fewer decimals as it grows."""
    if abs(value) >= 1e7:
        return f"{value:.1e}".replace("-", "−")
    whole = abs(value - round(value)) < 1e-9
    decimals = 0 if whole or abs(value) >= 1000 else 1 if abs(value) >= 100 else 2
    return f"{round(value, decimals) + 0.0:,.{decimals}f}".replace("-", "−")


@cache
def original() -> dict[str, str]:
    text = files("arena_assets").joinpath("story.toml").read_text("utf-8")
    return dict(_flatten(tomllib.loads(text)))


def translate(path: Path | None) -> None:
    """Speak from this file; what it leaves out stays in English."""
    texts = {} if path is None else _read(path)
    _translation.clear()
    _translation.update(texts)


def _read(path: Path) -> dict[str, str]:
    try:
        texts = dict(_flatten(tomllib.loads(path.read_text("utf-8-sig"))))
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise UsageError(f"{path}: {error}; a translation is a TOML file in UTF-8") from None
    for key, text in texts.items():
        if key not in original():
            raise UsageError(f"{path}: {unknown('text', key, original())}")
        allowed = _blanks(original()[key])
        try:
            fits = isinstance(text, str) and _blanks(text) <= allowed
        except ValueError:
            fits = False
        if not fits:
            blanks = ", ".join(f"{{{name}}}" for name, _, _ in sorted(allowed)) or "none"
            raise UsageError(f"{path}: {key} must be text in quotes; its blanks are: {blanks}")
    return texts


def _blanks(text: str) -> set[tuple[str, str | None, str | None]]:
    return {(name, *form) for _, name, *form in Formatter().parse(text) if name is not None}  # type: ignore[misc]


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
