"""Every line that a screen says comes from `assets/words/`, or from a user's translation.

A language is a folder of TOML files. In a line, *asterisks* make bold, `{blanks}` are filled in,
`{blank:one|many}` is the word that agrees with a blank's number, and `[shown words](key)` is a
term whose meaning is the line `terms.key`.
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from string import Formatter
from typing import Any

from arena.data.toml_files import read_toml
from arena.play.views import Prose, Span
from arena.rules import text as printing
from arena.rules.errors import UsageError, unknown

LANGUAGES = {"en": "English", "zh": "中文"}

# These stand for a line's markup, so that an asterisk or a bracket in a player's name is only that.
EMPHASIS, TERM_START, TERM_SHOWN, TERM_END = "\ue000", "\ue001", "\ue002", "\ue003"

WRITTEN_TERM = re.compile(r"\[([^][]+)\]\((\w+)\)")
MARKED_TERM = re.compile(f"{TERM_START}(\\w+){TERM_SHOWN}(.*?){TERM_END}", re.S)
AGREEMENT = re.compile(r"\{(\w+):([^{}|]*)\|([^{}|]*)\}")
FOLDER = files("arena_assets") / "words"


@dataclass
class Voice:
    """The language that is being spoken, and any translation that the user has laid over it."""

    language: str = "en"
    translation: dict[str, str] = field(default_factory=dict)
    """A user's own lines, which come before those of the language."""


_voice = Voice()


def say(key: str, /, **values: object) -> str:
    """Return the line under a dotted key, with its blanks filled in.

    Its markup becomes private marks, so pass the result to `prose`, `plain` or the window's canvas.

    >>> plain(say("view.round", round=1, rounds=20))
    'Round 1 of 20'
    """
    line = _voice.translation.get(key) or lines(_voice.language).get(key) or lines("en")[key]

    def agree(words: re.Match[str]) -> str:
        return words[2] if values.get(words[1]) in (1, "1") else words[3]

    return _marked(AGREEMENT.sub(agree, line)).format(**values)


def has(key: str) -> bool:
    """Return True if there is a line under this key."""
    return key in lines("en")


def line_or(key: str, otherwise: str, /, **values: object) -> str:
    """Return the line under a key, or `otherwise` if there is none, as for an added
    game's names.
    """
    return say(key, **values) if has(key) else otherwise


def prose(text: str) -> Prose:
    """Turn a line from `say` into spans."""
    spans: list[Span] = []
    bold = False
    for term, words in _terms_and_words(text):
        for index, run in enumerate(words.split(EMPHASIS)):
            bold ^= index > 0
            if run:
                spans.append(Span(run, bold, term and plain(say(f"terms.{term}"))))
    return tuple(spans)


def message(text: str) -> Prose:
    """Turn one of the arena's own messages into spans, with `what is in backticks` as code."""
    runs = re.split("`([^`\n]+)`", text)
    return tuple(Span(run, code=index % 2 == 1) for index, run in enumerate(runs) if run)


def plain(text: str) -> str:
    """Remove the marks from a line that `say` returned."""
    return MARKED_TERM.sub(r"\2", text).replace(EMPHASIS, "")


@lru_cache(maxsize=256)
def figure(value: float) -> str:
    """Write a score for a screen, where room is short: its decimals go as it grows."""
    places = 2
    if abs(value) >= 100:
        places = 0 if abs(value) >= 1000 else 1
    shown = f"{value:.1e}" if abs(value) >= 1e7 else printing.figure(value, places)
    return shown.replace("-", "−")


def language() -> str:
    """Return the code of the current language."""
    return _voice.language


def speak(code: str) -> None:
    """Switch to a language. Raises `UsageError` if there is no such code."""
    if code not in LANGUAGES:
        raise unknown("language", code, LANGUAGES)
    _voice.language = code


@cache
def lines(code: str) -> dict[str, str]:
    """Return every line of one language by its key, as it is written in the files."""
    tables = (tomllib.loads(file.read_text("utf-8")) for file in (FOLDER / code).iterdir())
    return {key: line for table in tables for key, line in _flatten(table)}


def translate(path: Path | None) -> None:
    """Use the lines of a user's file in place of the language's own. None stops using them."""
    texts = {} if path is None else dict(_flatten(read_toml(path)))
    english = lines("en")
    if strays := [key for key in texts if key not in english]:
        close = get_close_matches(strays[0], english, n=1)
        guess = f" (for the first, did you mean {close[0]!r}?)" if close else ""
        raise UsageError(
            f"{path}: the arena has no line called {', '.join(strays)}{guess}; "
            "correct or delete each"
        )
    for key, text in texts.items():
        if not _fits(text, allowed := _blanks(english[key])):
            blanks = ", ".join(f"{{{name}}}" for name in sorted(allowed)) or "none"
            raise UsageError(f"{path}: {key} must be text in quotes; its blanks are: {blanks}")
    _voice.translation = texts


@lru_cache(maxsize=1024)
def _marked(line: str) -> str:
    """Replace a line's markup by marks. Brackets that name no term of the glossary are kept."""

    def mark(term: re.Match[str]) -> str:
        marked = f"{TERM_START}{term[2]}{TERM_SHOWN}{term[1]}{TERM_END}"
        return marked if has(f"terms.{term[2]}") else term[0]

    return WRITTEN_TERM.sub(mark, line).replace("*", EMPHASIS)


def _terms_and_words(text: str) -> Iterator[tuple[str, str]]:
    """Split a marked text into pairs of a term's key, or "" between terms, and the words shown."""
    start = 0
    for term in MARKED_TERM.finditer(text):
        yield "", text[start : term.start()]
        yield term[1], term[2]
        start = term.end()
    yield "", text[start:]


def _fits(text: object, blanks: set[str]) -> bool:
    try:
        return isinstance(text, str) and _blanks(text) <= blanks
    except ValueError:
        return False


def _blanks(text: str) -> set[str]:
    """Return the blanks of a line. A blank with a format or a conversion counts as a
    different one.
    """
    return {
        name + (f"!{conversion}" if conversion else "") + (f":{form}" if form else "")
        for _, name, form, conversion in Formatter().parse(AGREEMENT.sub(r"{\1}", text))
        if name is not None
    }


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
