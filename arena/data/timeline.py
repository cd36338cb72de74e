"""Finds the columns of a table that give the time, and from them the order of its rows."""

import reprlib
from collections.abc import Sequence

import numpy as np

from arena.data.dates import is_calendar, is_date, leading_numbers, readings_of
from arena.data.numerals import NUMERAL
from arena.data.roles import TIMES, counts_rows, has_row_names, words_of
from arena.data.structure import header_key
from arena.data.table import Table
from arena.rules.arrays import Floats
from arena.rules.errors import UsageError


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
    if not all(map(NUMERAL.fullmatch, sample)):
        # Names with digits in them, such as FY24, are times. Some may prove to be unreadable.
        dated = all(any(map(str.isdecimal, cell)) for cell in sample)
        return index and (dated or max(map(len, readings_of(sample))) == len(sample))
    if table.is_bare or not (column == 0 or all(map(str.isdecimal, sample))):
        return False
    cells = table.symbols([column])
    numbers = leading_numbers(cells.texts)
    if len(numbers) < len(cells.texts):
        return False
    numbers, whole = numbers[cells.codes], all(map(str.isdecimal, sample))
    if is_calendar(numbers):
        return whole or bool(words_of(name) & {*TIMES})
    years = whole and numbers.min() > 1800 and numbers.max() < 2200 and counts_rows("", numbers)
    return years and (index or bool(words_of(name) & {*TIMES}))


def newest_first(table: Table, columns: Sequence[int]) -> bool:
    """Return whether the newest row comes first. Refuse times that repeat or are out of order."""

    def refusal(row: int, complaint: str, column: int = columns[0]) -> UsageError:
        date = reprlib.repr(table.cell(row, column))
        return UsageError(f"{table.places.of(row)}: {date} {complaint}")

    readings: list[list[Floats]] = []
    for column in columns:
        cells = table.symbols([column])
        own = readings_of(cells.texts)
        if (most := max(map(len, own))) < len(cells.texts):
            complaint = "is not a date, so the order of the rows is unknown; write it as 2024-01-31"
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


def refuse_countdown(table: Table, column: int) -> None:
    """Refuse a column of numbers that counts down, since leaving it out may play time backwards."""
    cells = table.symbols([column])
    numbers = leading_numbers(cells.texts)
    if len(numbers) != table.height or table.height < 2 or (np.diff(numbers) >= 0).any():
        return
    if not table.is_kept(column) and (
        has_row_names(table) or counts_rows(table.heading(column), numbers)
    ):
        raise UsageError(
            f"{table.name}: column {table.title(column)!r} counts down, so the rows may be in "
            "reverse order; if it gives the time, name it `date`, if it only numbers the rows, "
            f"delete it, and if it is an asset, say --keep {table.word_for(column)}"
        )
