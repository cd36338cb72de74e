"""Decides which rows and columns of a table are data, and which are times, names or summaries.

A role is either certain, and then the table's notes tell it, or the table is refused with the
options that settle the doubt each way.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import filterfalse, takewhile

import numpy as np

from arena.data.dates import are_years, is_calendar
from arena.data.numerals import NUMERAL
from arena.data.structure import INDEX, header_key, is_value
from arena.data.table import Table
from arena.rules.arrays import Bools, Floats
from arena.rules.errors import UsageError
from arena.rules.text import command_line

TIMES = (
    *("year", "quarter", "month", "week", "period"),
    *("date", "dates", "datum", "day", "time", "datetime", "timestamp"),
)
"""The names that a column of times may have, from the longest unit to the shortest."""
COUNTERS = {"id", "index", "idx", "row", "no", "nr", "t", "round", "step", "trial"}
TOTALS = {"total", "totals", "grandtotal", "subtotal", "sum", "summe", "合计", "总计"}
STATISTICS = ("mean", "average", "avg", "all", "overall", "median", "min", "max", "std")
SUMMARY = re.compile(rf"(?<![^\W_])(?:{'|'.join([*TOTALS, *STATISTICS])})(?![^\W_])", re.I)
"""Finds the word that marks a summary, in a name such as `Total` or `Row max`."""


def words_of(name: str) -> set[str]:
    """Return the words of a name such as `trade_date` or `userId`, in lower case."""
    return set(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold()))


def without_row_names(table: Table) -> Table:
    """Leave out the row numbers or names that pandas and R put first, once for each saving."""
    while has_row_names(table):
        name = repr(table.heading(0)) if table.heading(0) else "the first column"
        table = table.without([0], f"skipped {name}, which numbers or names the rows")
    return table


def has_row_names(table: Table) -> bool:
    """Return whether the first column is an index, with a number or a name for each row."""
    if not table.header or table.width == 1 or table.is_kept(0):
        return False
    if table.kept[0] == table.index:
        return True
    if table.header[0]:
        return bool(INDEX.fullmatch(header_key(table.header[0])))
    cells = table.symbols([0])
    named = all(text.isdecimal() or not NUMERAL.fullmatch(text) for text in cells.texts)
    return named and len(cells.texts) == table.height


def without_summaries(table: Table) -> Table:
    """Leave out footnotes, and last rows that are summaries both by name and by value.

    A row that only may be a total or a mean is refused, unless `--keep` names it.
    """
    if table.is_bare or table.width == 1 or table.height < 2:
        return table
    if all(NUMERAL.fullmatch(table.cell(row, 0).strip()) for row in (0, table.height - 1)):
        return table
    names = table.symbols([0])
    called = np.array([bool(SUMMARY.search(name)) for name in names.texts])
    suspect = (called & (np.bincount(names.codes) == 1))[names.codes]
    numbered = is_value(names.text(0)) and is_value(names.text(table.height // 3))
    if numbered:  # Below numbered or dated rows, any row that starts with a word is suspect.
        lowest = range(table.height - 1, max(table.height // 2, table.height - 21) - 1, -1)
        suspect[list(takewhile(lambda row: _is_word(names.text(row)), lowest))] = True
    last = table.height - int(suspect[::-1].argmin())
    gone = np.zeros(table.height, dtype=bool)
    for row in filterfalse(table.keeps_row, np.flatnonzero(suspect).tolist()):
        key = header_key(names.text(row).strip(":"))
        footnote = numbered and not "".join(table.row(row)[1:]).strip()
        fits = _summarizes(table, row, ~suspect)
        if row >= last and (footnote or (fits and (numbered or key in {*TOTALS, "mean"}))):
            gone[row] = True
        elif fits or key in TOTALS or (numbered and called[names.codes[row]]):
            raise _row_doubt(table, row)
    shown = ", ".join(repr(names.text(row)[:30]) for row in np.flatnonzero(gone).tolist()[:3])
    return table.without_rows(gone, f"a summary or a footnote: {shown}")


def _is_word(cell: str) -> bool:
    return not (re.search(r"^\W*\d|^$", cell) or is_value(cell))


def _summarizes(table: Table, row: int, others: Bools) -> bool:
    """Return whether a row's numbers are all one statistic of the other rows."""
    columns = [i for i, cell in enumerate(table.row(row)) if i and NUMERAL.fullmatch(cell.strip())]
    values = table.only(np.append(np.flatnonzero(others), row)).numbers_or_none(columns)
    return values is not None and len(values) > 2 and _is_statistic(values[-1], values[:-1])


def _is_statistic(own: Floats, rest: Floats) -> bool:
    """Return whether `own` is one statistic, such as the mean, of each column of `rest`."""
    spread = rest.std(axis=0, ddof=1)
    statistics = [f(rest, axis=0) for f in (np.sum, np.mean, np.median, np.min, np.max, np.std)]
    return any((abs(own - each) <= _last_place(own)).all() for each in (*statistics, spread))


def _last_place(numbers: Floats) -> Floats:
    """Return the unit of the last decimal that any of these numbers needs, for each of them."""
    digits = next((d for d in range(9) if np.allclose(numbers.round(d), numbers, 1e-13, 0)), 9)
    return np.maximum(0.6 * 10.0**-digits, 1e-9 * abs(numbers))


def _may_summarize(own: Floats, rest: Floats, named: bool) -> bool:
    """Return whether a row is the sum or the mean of the others, too closely for chance.

    A row with a name needs less evidence, since the name may be `total` in another language.
    """
    if len(rest) < 2:
        return False
    place, total = _last_place(own), rest.sum(axis=0)
    for statistic, least_digits in (total, 2.5), (total / len(rest), 3):
        if (abs(own - statistic) <= place).all():
            # Dividing gives a mean more decimals than any cell above it has.
            if len(rest) > 2 and place.max() < _last_place(rest).max():
                return True
            # Otherwise count the digits that agree, in the columns where the value is new.
            new = (rest != own).all(axis=0)
            digits = np.log10(np.maximum(np.ptp(rest, axis=0) / place / 2, 1))
            return bool(digits[new].sum() >= least_digits or (named and (own[new] % 0.5).any()))
    return False


def _row_doubt(table: Table, row: int) -> UsageError:
    name = table.row_name(row)
    return UsageError(
        f"{table.places.of(row)}: {repr(name) if name else 'this row'} may be a total or a mean "
        f"of other rows; if so, delete the row, and if it is data, say "
        f"--keep {command_line([name]) if name else 'last'}"
    )


def data_numbers(
    table: Table, columns: Sequence[int], rivals: bool = False, timed: bool = False
) -> Floats:
    """Return the numbers in these columns, unless a column or an outer row may not be data.

    Args:
        table: The table, without its row names.
        columns: The columns that the game would play.
        rivals: Whether they compete, as experts and assets do, so that none is a total of others.
        timed: Whether the rows must be in the order of time, as prices must.
    """
    if table.may_start_with_header:
        raise UsageError(
            f"{table.places.of(0)}: {' and '.join(table.row(0)[-2:])} may be the columns' names "
            "or data; write the header in words, such as a,b, or say --no-header"
        )
    values = table.numbers(columns)
    if table.is_bare:
        return values
    for column, numbers in _counting_columns(table, columns, values):
        if timed and not (table.dated or table.is_kept(column)) and (np.diff(numbers) < 0).any():
            raise unknown_order(table, column)
        table.refuse_unless_kept(column, "a date or a row's number")
    unnamed = table.kept[columns[0]] == 0 and table.header and not table.heading(0)
    if unnamed and not (values[:, 0] % 1).any():
        table.refuse_unless_kept(columns[0], "a row's number, since it has no name")
    if rivals and len(columns) > 2:
        name, own, rest = table.heading(columns[-1]), values[:, -1], values[:, :-1].T
        called = header_key(name) in TOTALS or (SUMMARY.search(name) and _is_statistic(own, rest))
        if called or _may_summarize(own, rest, len(name) > 2):
            table.refuse_unless_kept(columns[-1], "a total or a mean of the other columns")
    named = bool(table.row_name(0))
    for row in [] if table.dated else [table.height - 1, 0][: 1 + named]:
        rest = values[:-1] if row else values[1:]
        if _may_summarize(values[row], rest, named) and not table.keeps_row(row):
            raise _row_doubt(table, row)
    return values


def unknown_order(table: Table, column: int) -> UsageError:
    """Return the error for a possible time that falls, which `--ignore` would play backwards."""
    return UsageError(
        f"{table.name}: column {table.title(column)!r} may be dates, and does not count up, so the "
        "order of the rows is unknown; if it gives the time, name it `date` and put the year "
        "first, if it only numbers the rows, delete it, and if it is an asset, say "
        f"--keep {table.word_for(column)}"
    )


def _counting_columns(
    table: Table, columns: Sequence[int], values: Floats
) -> Iterator[tuple[int, Floats]]:
    """Yield those of several columns that may count or date the rows, each with its numbers."""
    # This first test is only quick, since there may be thousands of columns.
    steps, least = np.diff(values[:: 1 + len(values) // 50], axis=0), values.min(axis=0)
    steady = ((steps >= 0).all(axis=0) | (steps <= 0).all(axis=0)) & steps.any(axis=0)
    possible = steady | (least > 1e6) | (values.max(axis=0) - least >= len(values) - 1)
    for place in np.flatnonzero(possible & (len(columns) > 1)).tolist():
        name = table.heading(columns[place])
        # Beside the dates, a price that keeps rising is not a second time.
        needless = table.dated and least[place] != 1 and "id" not in words_of(name)
        if not needless and counts_rows(name, values[:, place]):
            yield columns[place], values[:, place]


def counts_rows(name: str, values: Floats) -> bool:
    """Return whether a column of numbers is, by its name or its shape, a time or a row's number."""
    words, steps, rows = words_of(name), np.diff(values), len(values)
    least, spread, whole = values.min(), np.ptp(values), not (values % 1).any()
    steady = (steps >= 0).all() or (steps <= 0).all()
    even = rows > 2 and spread > 0 and np.allclose(steps, steps[0])
    # A date such as 31012024 ends in a year.
    years = rows > 2 and spread > 0 and are_years(values % 10_000)
    seconds = least >= 1e9 and (steady or least + spread < 2e9)
    if is_calendar(values) or seconds or (years and (least > 1e6 or (steady and least < 1e4))):
        return True
    counter = bool(words) and words <= COUNTERS
    if (steady and words & {*TIMES}) or (even and (counter or least > 1_000)):
        return True
    if not whole or len(np.unique(values)) < rows:
        return False
    # Whole numbers that lie this close together would repeat, unless they are shuffled numbering.
    if "id" in words or (rows >= 8 and spread < max(rows, rows**2 / 16)):
        return True
    day_numbers = rows > 2 and least > 10_000 and spread < least / 500
    enough_rows = 8 if not even else 4 if least in (0, 1) and spread < rows else 5
    return bool(steady and (counter or day_numbers or rows >= enough_rows))
