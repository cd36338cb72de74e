"""Finds the columns of a table that give the time, and from them the order of its rows."""

import reprlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from arena.data.dates import are_years, is_calendar, is_date, readings_of
from arena.data.numerals import NUMERAL
from arena.data.roles import TIMES, counts_rows, has_row_names, unknown_order, words_of
from arena.data.structure import header_key
from arena.data.table import Table
from arena.rules.arrays import Floats
from arena.rules.errors import UsageError


def in_order_of_time(table: Table) -> Table:
    """Sort the rows from the earliest to the latest, and leave out the columns that say when."""
    while not (times := time_columns(table)):
        if not has_row_names(table):
            return table
        numbers = table.numbers_or_none([0])
        if numbers is not None and (np.diff(numbers, axis=0) < 0).any():
            raise unknown_order(table, 0)
        table = table.without([0], "skipped the first column, which numbers the rows")
    called = (repr(table.heading(i)) if table.heading(i) else "an unnamed column" for i in times)
    note = f"took {', '.join(called)} as the time"
    if _newest_first(table, times):
        note += ", and played the rows from the last to the first, since the newest came first"
        table = table.only(np.arange(table.height)[::-1])
    return replace(table.without(times, note), dated=True)


def time_columns(table: Table) -> list[int]:
    """Return the columns that surely hold times, with the longest unit first."""
    sample = [table.row(row) for row in {0, table.height // 2, table.height - 1}]
    found = [
        column
        for column in range(table.width)
        if not table.is_kept(column)
        and _holds_times(table, column, [row[column].strip() for row in sample])
    ]
    keys = {column: header_key(table.heading(column)) for column in found}
    return sorted(found, key=lambda i: TIMES.index(keys[i] if keys[i] in TIMES else "date"))


def _holds_times(table: Table, column: int, sample: list[str]) -> bool:
    name = table.heading(column)
    if header_key(name) in TIMES and (column == 0 or not name.isupper()):  # DAY is a ticker.
        return True
    if 2 * sum(map(is_date, sample)) > len(sample):
        return True
    index = column == 0 and has_row_names(table)
    if table.is_bare or not (column == 0 or all(map(str.isdecimal, sample))):
        return False
    if not all(map(NUMERAL.fullmatch, sample)):
        # The rows' names, such as FY24 or avril, are times. Some may prove to be unreadable.
        return index or (table.holds_words(0) and not table.names_things(0))
    if (found := table.numbers_or_none([column])) is None:
        return False
    numbers, whole = found[:, 0], all(map(str.isdecimal, sample))
    named = bool(words_of(name) & {*TIMES})
    if is_calendar(numbers):
        return whole or named
    return whole and are_years(numbers) and counts_rows("", numbers) and (index or named)


def _newest_first(table: Table, columns: Sequence[int]) -> bool:
    """Return whether the newest row comes first. Refuse times that repeat or are out of order."""

    def refusal(row: int, complaint: str, column: int = columns[0]) -> UsageError:
        date = reprlib.repr(table.cell(row, column))
        return UsageError(f"{table.places.of(row)}: {date} {complaint}")

    readings: list[list[Floats]] = []
    for column in columns:
        cells = table.symbols([column])
        own = readings_of(cells.texts)
        if (most := max(map(len, own))) < len(cells.texts):
            complaint = (
                "is not a date, so the order of the rows is unknown; write it as 2024-01-31, or "
                "delete the column if the earliest row comes first"
            )
            raise refusal(int((cells.codes == most).argmax()), complaint, column)
        readings.append([times[cells.codes] for times in own if len(times) == most])
    finer = [own[0] for own in readings[1:]]
    ranks = [
        np.unique(np.column_stack([times, *finer]), axis=0, return_inverse=True)[1].ravel()
        for times in readings[0]
    ]
    if (counts := np.bincount(ranks[0])).max() > 1:
        raise refusal(
            int(np.flatnonzero(ranks[0] == counts.argmax())[1]),
            "is there twice: dates repeat, as in a table with a row for each date and asset; give "
            "each date one row, and each asset one column",
        )
    steps = [np.diff(rank) for rank in ranks]
    forwards = any((step > 0).all() for step in steps)
    backwards = any((step < 0).all() and step.any() for step in steps)
    if forwards and backwards:
        raise refusal(0, "may give the day or the month first; write dates as in 2024-01-31")
    if forwards or backwards:
        return backwards
    # The reading with the fewest steps against its own direction is the one that was meant.
    against = min((step * np.sign(np.median(step) or 1) < 0 for step in steps), key=np.sum)
    raise refusal(int(against.argmax()) + 1, "is out of order; sort the rows by date")
