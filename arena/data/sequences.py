"""Labels of the binary game, one game a line of a text file or a row of an array."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import Any

import numpy as np

from arena.data.in_memory import NAME, is_frame, is_pair
from arena.data.limits import MOST_ROWS, check_size, read_text
from arena.data.rounds import Rounds
from arena.data.symbols import NOT_BINARY, NUMBER, Symbols, bad_cell, text_of
from arena.data.table import Places
from arena.rules.errors import UsageError

GAPS = str.maketrans(dict.fromkeys(",;|\"'[]\t\xa0", " "))
LETTER = re.compile(r"[^\W\d_]")
WORD = re.compile(r"[^\W\d_]{3}")
SIGN_OR_POINT = re.compile(r"[-+.][0-9]")
PIECE = re.compile(r"\S+")
SAMPLE = 10_000


def read_sequences(path: Path) -> Rounds:
    numbered = enumerate(read_text(path).translate(GAPS).split("\n"), start=1)
    lines = [(n, line) for n, raw in numbered if (line := raw.strip()) and line[0] != "#"]
    if lines and not _is_title(lines[-1][1]):
        lines = list(dropwhile(lambda line: _is_title(line[1]), lines))
    if not lines:
        raise UsageError(f"{path.name}: no labels; write a game a line, such as 0110100")
    spelt = _spelt_out(" ".join(line[:SAMPLE] for _, line in lines[:SAMPLE])[:SAMPLE])
    games: list[Sequence[str]]
    if spelt:  # counted first, since splitting takes many times the file's size
        pieces = (piece for _, line in lines for piece in PIECE.finditer(line))
        check_size(path.name, sum(1 for _ in islice(pieces, MOST_ROWS + 1)))
        games = [line.split() for _, line in lines]
    else:
        games = [line.replace(" ", "") for _, line in lines]
    return _rounds(games, Places(path.name, np.array([number for number, _ in lines])))


def holds_sequences(data: Any) -> bool:
    """Whether data in memory has a row for each game."""
    if is_frame(data) or is_pair(data):
        return False
    if isinstance(data, np.ndarray):
        return type(data) is np.ndarray and data.ndim == 2 and data.size > 0
    rows = data if isinstance(data, list | tuple) else []
    sized = (isinstance(row, list | tuple) or getattr(row, "ndim", 0) == 1 for row in rows)
    return bool(rows) and all(sized) and all(map(len, rows))


def array_sequences(rows: Any) -> Rounds:
    return _rounds(rows, Places(NAME))


def _is_title(line: str) -> bool:
    """Words, which above lines of digits are a title or a column's name."""
    start = line[:SAMPLE]
    return bool(WORD.search(start) or (LETTER.match(start) and not re.search("[0-9]", start)))


def _spelt_out(text: str) -> bool:
    """Whether a label is a whole word, as -1 or heads is, rather than one character."""
    words = text.split()
    numbers = [word for word in words if NUMBER.fullmatch(word)]
    if any(character.isdecimal() for character in text):
        short = sum(len(word) == 1 or bool(SIGN_OR_POINT.search(word)) for word in numbers)
        return bool(SIGN_OR_POINT.search(text)) and 2 * short > len(words)
    letters = Counter("".join(words).casefold())
    commonest = sum(count for _, count in letters.most_common(2))
    return commonest < 0.8 * letters.total() and len(set(words)) < len(words)


def _rounds(games: Sequence[Sequence[object]], places: Places) -> Rounds:
    lengths = np.array([len(game) for game in games])
    check_size(places.name, int(lengths.sum()))

    def refusal(index: int, complaint: str) -> UsageError:
        row = int(lengths.cumsum().searchsorted(index, side="right"))
        column = index - int(lengths[:row].sum())
        place = f"{places.of(row)}, column {column + (places.lines is not None)}"
        return bad_cell(place, text_of(games[row][column]), complaint)

    if isinstance(games, np.ndarray):
        labels, _ = Symbols.of_array(games, refusal).bits(NOT_BINARY)
    else:
        labels, _ = Symbols.of(map(text_of, chain.from_iterable(games)), refusal).bits(NOT_BINARY)
    # One symbol a line is one game, not many games of one round.
    return Rounds(places, None, labels, lengths=lengths if lengths.max() > 1 else None)
