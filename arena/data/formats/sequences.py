"""Reads labels of the binary game, with one game in each line of a file or row of an array."""

import re
import reprlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

import numpy as np

from arena.data.formats.delimited import skipped_lines
from arena.data.formats.in_memory import NAME, is_frame, is_pair
from arena.data.formats.printed import printed_lines
from arena.data.limits import MOST_ROWS, check_size
from arena.data.numerals import NUMBER, TRUTHS
from arena.data.rounds import Rounds
from arena.data.structure import lower_half
from arena.data.symbols import NOT_BINARY, Symbols, bad_cell, text_of
from arena.data.table import RowLocations
from arena.rules.errors import UsageError

GAPS = str.maketrans(dict.fromkeys(",;|\"'\t\xa0(){}", " "))
LETTER = re.compile(r"[^\W\d_]")
SIGN_OR_POINT = re.compile(r"[-+.][0-9]|(?<![0-9])[0-9]\.")
PIECE = re.compile(r"\S+")
SAMPLE = 10_000
HINT = f"{NOT_BINARY}, and if the file is a table, say --format table"


def read_sequences(name: str, text: str) -> Rounds:
    """Read the games in a file's text. Any two symbols or words may be the labels.

    >>> read_sequences("a.txt", "HTTH").labels.tolist()
    [0, 1, 1, 0]
    """
    written = printed_lines(name, [line.partition("#")[0] for line in text.split("\n")])
    written = [(number, line) for number, line in written if line.translate(GAPS).strip()]
    numbers = [number for number, _ in written]
    lines = [line.translate(GAPS).strip() for _, line in written]
    if not lines:
        raise UsageError(f"{name}: no labels; write a game a line, such as 0110100")
    top = _count_titles(name, lines, numbers)
    notes = (skipped_lines(numbers[:top], written[0][1]),) if top else ()
    lines, numbers = lines[top:], numbers[top:]

    games: list[Sequence[str]]
    if _labels_are_words(_sample(lines), lines):
        # Count the labels first, since splitting takes many times the file's size.
        pieces = (piece for line in lines for piece in PIECE.finditer(line))
        check_size(name, sum(1 for _ in islice(pieces, MOST_ROWS + 1)))
        games = [line.split() for line in lines]
    else:
        games = [line.replace(" ", "") for line in lines]
    return replace(_rounds(games, RowLocations(name, np.array(numbers)), HINT), notes=notes)


def holds_sequences(data: Any) -> bool:
    """Return whether data in memory has a row for each game."""
    if is_frame(data) or is_pair(data):
        return False
    if isinstance(data, np.ndarray):
        return type(data) is np.ndarray and data.ndim == 2 and data.size > 0
    rows = data if isinstance(data, list | tuple) else []
    sized = (isinstance(row, list | tuple) or getattr(row, "ndim", 0) == 1 for row in rows)
    return bool(rows) and all(sized) and all(map(len, rows))


def array_sequences(rows: Any) -> Rounds:
    """Read the games in an array or a list, which has a row for each."""
    return _rounds(rows, RowLocations(NAME), NOT_BINARY)


def _sample(lines: list[str]) -> str:
    """Return the start of the lines as one text, in lower case."""
    return " ".join(line[:SAMPLE] for line in lines[:SAMPLE])[:SAMPLE].casefold()


def _count_titles(name: str, lines: list[str], numbers: list[int]) -> int:
    """Return how many lines at the top are titles. A line that may be a game is refused."""
    body = _sample(lower_half(lines[:SAMPLE]))
    spelt = _labels_are_words(body, lines)
    counts = Counter(body.split() if spelt else body.replace(" ", ""))
    labels = {label for label, _ in counts.most_common(2)}
    lettered = any(LETTER.match(label) for label in labels)
    for top, line in enumerate(lines[:-1]):
        words = line[:SAMPLE].casefold().split()
        if all(map(NUMBER.fullmatch, words)):
            return top
        others = [word for word in words if not ({word} if spelt else set(word)) <= labels]
        own = sum(1 if spelt else len(word) for word in words if word not in others)
        strange = [c for c in "".join(others) if spelt or c not in labels]
        if not any(map(LETTER.match, strange)) or 2 * len(strange) <= len("".join(others)):
            return top  # a game, perhaps with a slip that will be named
        if lettered and (len(labels) < 2 or (spelt and len(words) == 1)):
            if len({*(words if spelt else "".join(words)), *labels}) <= 2:
                return top  # the other class, which the lower lines happen to lack
            own = SAMPLE
        if own > 2 or _may_be_a_game(words):
            raise UsageError(
                f"{name}, line {numbers[top]}: {reprlib.repr(line)} may be a title, or labels in "
                "other symbols or with a stray word; write every game in the same two symbols, "
                "and put # before a title or a remark"
            )
    return len(lines) - 1


def _may_be_a_game(words: list[str]) -> bool:
    """Return whether a line has as few different symbols as a game has. `y` is a header."""
    letters = Counter("".join(words))
    two_letters = sum(count for _, count in letters.most_common(2)) >= 0.8 * letters.total()
    two_words = len({*words}) <= 2 < len(words) or {*words} <= {*TRUTHS, "heads", "tails"}
    streak = any(len({*word}) <= min(3, len(word) // 2) for word in words)
    return words != ["y"] and (two_letters or two_words or streak)


def _labels_are_words(text: str, lines: list[str]) -> bool:
    """Return whether a label is a whole word, as -1 or heads is, and not one character.

    `text` is a sample of the lines. Words must repeat, or two mistyped games would be two classes.
    """
    words = text.split()
    numbers = [word for word in words if NUMBER.fullmatch(word)]
    if any(character.isdecimal() for character in text):
        short = sum(len(word) == 1 or bool(SIGN_OR_POINT.search(word)) for word in numbers)
        return bool(SIGN_OR_POINT.search(text)) and 2 * short > len(words)
    letters = Counter("".join(words))
    commonest = sum(count for _, count in letters.most_common(2))
    every = _sample(lines).split()
    return {*words} <= {*TRUTHS} or (
        commonest < 0.8 * letters.total() and len({*every}) < len(every)
    )


def _rounds(games: Sequence[Sequence[object]], places: RowLocations, hint: str) -> Rounds:
    lengths = np.array([len(game) for game in games])
    check_size(places.name, int(lengths.sum()))

    def refusal(index: int, complaint: str) -> UsageError:
        row = int(lengths.cumsum().searchsorted(index, side="right"))
        column = index - int(lengths[:row].sum())
        place = f"{places.of(row)}, column {column + (places.lines is not None)}"
        return bad_cell(place, text_of(games[row][column]), complaint)

    if isinstance(games, np.ndarray):
        labels, classes = Symbols.of_array(games, refusal).bits(hint)
    else:
        labels, classes = Symbols.of(map(text_of, chain.from_iterable(games)), refusal).bits(hint)
    # One symbol a line is one game, not many games of one round.
    several = lengths if lengths.max() > 1 else None
    return Rounds(places, None, labels, classes=classes, lengths=several)
