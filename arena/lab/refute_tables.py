"""Writes the rounds of a game that a search found as columns, and as a table that is
short to read.
"""

from itertools import groupby

import numpy as np

from arena.rules.arrays import Array
from arena.rules.registry import GAMES
from arena.search.bounds.judge import Candidate

Columns = dict[str, list[float]]
LONGEST_RHYTHM = 16


def game_columns(candidate: Candidate, as_data: bool = False) -> Columns:
    """Return the instances and labels, with a name for each column.

    With `as_data`, an instance is written as the learner sees it, which is how a data file has it:
    a point's number gives way to each hypothesis's answer.
    """
    assert candidate.game is not None
    rules, (instances, labels) = candidate.rules, candidate.game
    columns: Columns = {}
    if instances is not None and not rules.constants:
        if as_data:
            instances = np.asarray(GAMES[rules.game](rules, len(labels)).x(instances))
        if rules.queries > 1:
            columns |= _named("query", instances)
        elif instances.ndim > 1 or rules.hypotheses is not None or instances.any():
            columns |= _named("x", instances)
    return columns | _named("y", labels)


def _named(name: str, values: Array) -> Columns:
    """Number the columns from 1, as in x1 and x2, or x1.1 and x1.2 for a matrix."""
    return {
        name + ".".join(str(i + 1) for i in index): [
            int(value) if value == int(value) else value
            for value in values[(slice(None), *index)].tolist()
        ]
        for index in np.ndindex(values.shape[1:])
    }


def short_table(columns: Columns) -> tuple[list[str], list[list[str]]]:
    """Return a header and rows, in which equal columns and repeated rounds are written once.

    >>> short_table({"y1": [1, 0, 1, 0, 1, 0, 0.5], "y2": [0] * 7, "y3": [0] * 7})
    (['round', 'y1', 'y2–y3'], [['1, 3, 5', '1', '0'], ['2, 4, 6', '0', '0'], ['7', '0.5', '0']])
    """
    header, distinct = ["round"], []
    for (_, values), alike in groupby(columns, key=lambda name: (name[0], columns[name])):
        first, *others = alike
        header.append(f"{first}–{others[-1]}" if others else first)
        distinct.append(values)
    rounds = list(zip(*distinct, strict=True))
    rows, start = [], 0
    while start < len(rounds):
        period, end = _rhythm(rounds, start)
        for first_round in range(start, start + period):
            numbers = range(first_round + 1, end + 1, period)
            rows.append([_round_numbers(numbers), *(f"{v:.6g}" for v in rounds[first_round])])
        start = end
    return header, rows


def _rhythm(rounds: list[tuple[float, ...]], start: int) -> tuple[int, int]:
    """Return the period that saves the most rows from this round on, and where it ends."""
    best, saved = (1, start + 1), 0
    for period in range(1, LONGEST_RHYTHM + 1):
        end = start + period
        while end < len(rounds) and rounds[end] == rounds[end - period]:
            end += 1
        repeated = end - start - period
        if repeated > saved and (period == 1 or repeated >= max(period, 3)):
            best, saved = (period, end), repeated
    return best


def _round_numbers(numbers: range) -> str:
    if numbers.step == 1 and len(numbers) > 1:
        return f"{numbers[0]}–{numbers[-1]}"
    shown = numbers if len(numbers) <= 3 else (numbers[0], numbers[1], "…", numbers[-1])
    return ", ".join(map(str, shown))
