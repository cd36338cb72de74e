"""Decides which rows and columns of a table are data, and which are times, names or summaries.

A role is either certain, and then the table's notes tell it, or the table is refused with the
options that settle the doubt each way.
"""

import re
from collections.abc import Sequence

import numpy as np

from arena.data.dates import is_calendar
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
    """Leave out the footnotes below the data, and last rows that are both named and valued as
    summaries.

    A row that only may be a total or a mean is refused, unless `--keep` names it.
    """
    if table.is_bare or table.width == 1 or table.height < 2:
        return table
    if all(NUMERAL.fullmatch(table.cell(row, 0).strip()) for row in (0, table.height - 1)):
        return table
    names = table.symbols([0])
    once = np.bincount(names.codes) == 1
    called_summary = np.array([bool(SUMMARY.search(name)) for name in names.texts])
    suspect = (called_summary & once)[names.codes]
    numbered = is_value(names.texts[0]) and is_value(table.cell(table.height // 3, 0).strip())
    if numbered:  # Below numbered or dated rows, any row that starts with a word is suspect.
        for row in range(table.height - 1, max(table.height // 2, table.height - 21) - 1, -1):
            name = table.cell(row, 0).strip()
            if re.search(r"^\W*\d|^$", name) or is_value(name):
                break
            suspect[row] = True
    last = table.height - int(suspect[::-1].argmin())
    gone = np.zeros(table.height, dtype=bool)
    for row in np.flatnonzero(suspect).tolist():
        name = table.cell(row, 0).strip()
        if table.keeps_row(row):
            continue
        footnote = numbered and not any(cell.strip() for cell in table.row(row)[1:])
        fits = _summarizes(table, row, ~suspect)
        total = header_key(name.strip(":")) in TOTALS
        sure = numbered or total or header_key(name) == "mean"
        if row >= last and (footnote or (fits and sure)):
            gone[row] = True
        elif fits or total or (numbered and called_summary[names.codes[row]]):
            raise _row_doubt(table, row)
    shown = ", ".join(repr(table.cell(row, 0).strip()[:30]) for row in np.flatnonzero(gone)[:3])
    return table.without_rows(gone, f"a summary: {shown}")


def _summarizes(table: Table, row: int, others: Bools) -> bool:
    """Return whether a row's numbers are all one statistic of the other rows."""
    cells = table.row(row)
    columns = [i for i in range(1, table.width) if NUMERAL.fullmatch(cells[i].strip())]
    if not columns or others.sum() < 2:
        return False
    try:
        own = table.without_rows(np.arange(table.height) != row, "").numbers(columns)[0]
        rest = table.without_rows(~others, "").numbers(columns)
    except UsageError:
        return False
    return _is_statistic(own, rest)


def _is_statistic(own: Floats, rest: Floats) -> bool:
    """Return whether `own` is one statistic, such as the mean, of each column of `rest`."""
    spread = rest.std(axis=0, ddof=1)
    statistics = [f(rest, axis=0) for f in (np.sum, np.mean, np.median, np.min, np.max, np.std)]
    return any((abs(own - each) <= _last_place(own)).all() for each in (*statistics, spread))


def _last_place(numbers: Floats) -> Floats:
    """Return the unit of the last decimal that any of these numbers needs, for each of them."""
    digits = next((d for d in range(9) if np.allclose(numbers.round(d), numbers, 1e-13, 0)), 9)
    return np.maximum(0.6 * 10.0**-digits, 1e-9 * abs(numbers))


def _ends_in_summary(values: Floats) -> bool:
    """Return whether the last row is the sum or the mean of the others, too closely for chance."""
    rest, last = values[:-1], values[-1]
    if len(rest) < 2:
        return False
    place, total = _last_place(last), rest.sum(axis=0)
    for statistic, least_digits in (total, 2.5), (total / len(rest), 3):
        if (abs(last - statistic) <= place).all():
            # Dividing gives a mean more decimals than any cell above it has.
            if len(rest) > 2 and place.max() < _last_place(rest).max():
                return True
            # Otherwise count the digits that agree, in the columns where the value is new.
            new = (rest != last).all(axis=0)
            digits = np.log10(np.maximum(np.ptp(rest, axis=0) / place / 2, 1))
            return bool(digits[new].sum() >= least_digits)
    return False


def _row_doubt(table: Table, row: int) -> UsageError:
    name = table.row_name(row)
    return UsageError(
        f"{table.places.of(row)}: {repr(name) if name else 'this row'} may be a total or a mean "
        f"of other rows; if so, delete the row, and if it is data, say "
        f"--keep {command_line([name]) if name else 'last'}"
    )


def data_numbers(table: Table, columns: Sequence[int], rivals: bool = False) -> Floats:
    """Return the numbers in these columns, unless one of them or the last row may not be data.

    Args:
        table: The table, without its row names.
        columns: The columns that the game would play.
        rivals: Whether they compete, as experts and assets do, so that none is a total of others.
    """
    if table.may_start_with_header:
        raise UsageError(
            f"{table.places.of(0)}: {' and '.join(table.row(0)[-2:])} may be the columns' names "
            "or data; write the header in words, such as a,b, or say --no-header"
        )
    values = table.numbers(columns)
    if table.is_bare:
        return values
    if len(columns) > 1:
        for place in _maybe_counting(table, columns, values):
            if counts_rows(table.heading(columns[place]), values[:, place]):
                table.refuse_unless_kept(columns[place], "a date or a row's number")
    unnamed = table.kept[columns[0]] == 0 and table.header and not table.heading(0)
    if unnamed and not (values[:, 0] % 1).any():
        table.refuse_unless_kept(columns[0], "a row's number, since it has no name")
    if rivals and len(columns) > 2:
        name = table.heading(columns[-1])
        named = SUMMARY.search(name) and _is_statistic(values[:, -1], values[:, :-1].T)
        if named or header_key(name) in TOTALS or _ends_in_summary(values.T):
            table.refuse_unless_kept(columns[-1], "a total or a mean of the other columns")
    if _ends_in_summary(values) and not (table.dated or table.keeps_row(table.height - 1)):
        raise _row_doubt(table, table.height - 1)
    return values


def _maybe_counting(table: Table, columns: Sequence[int], values: Floats) -> list[int]:
    """Return the places, within `columns`, of the few that might count or date the rows."""
    steps = np.diff(values[:: 1 + len(values) // 50], axis=0)
    steady = ((steps >= 0).all(axis=0) | (steps <= 0).all(axis=0)) & steps.any(axis=0)
    if table.dated:
        steady &= values.min(axis=0) == 1
    ids = ["id" in table.heading(column).casefold() for column in columns]
    places: list[int] = np.flatnonzero(steady | (values[0] > 19e6) | ids).tolist()
    return places


def counts_rows(name: str, values: Floats) -> bool:
    """Return whether a column of numbers is, by its name or its shape, a time or a row's number."""
    words, steps = words_of(name), np.diff(values)
    steady = (steps >= 0).all() or (steps <= 0).all()
    if is_calendar(values) or (steady and (words & {*TIMES} or values.min() >= 1e9)):
        return True
    if (values % 1).any() or len(np.unique(values)) < len(values):
        return False
    if "id" in words or (steady and words and words <= COUNTERS):
        return True
    least, by_ones = values.min(), (abs(steps) == 1).all()
    if least > 1_000 and (by_ones or (least > 10_000 and np.ptp(values) < least / 500)):
        # These may be years, or a spreadsheet's day numbers.
        return bool(steady and len(values) >= 3)
    enough_rows = 8
    if by_ones:
        enough_rows = 4 if least in (0, 1) else 5
    return bool(steady and len(values) >= enough_rows)
