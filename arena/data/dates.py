"""Reads dates and times, so that a column of them can give the order of a table's rows."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache, partial

import numpy as np

from arena.data.numerals import NUMBER
from arena.data.symbols import value_of
from arena.rules.arrays import Floats

CLOCK = re.compile(r"\s*(\d{1,2}):(\d\d)(?::(\d\d))?\s*([ap]m)?$", re.I)
PERIOD = re.compile(r"(\d{4})[-_/ ]?[qwmh](\d\d?)|[qwmh](\d\d?)[-_/ ](\d{4})", re.I)
"""Matches a quarter, week, month or half of a year, such as 2024Q3 or Q3 2024."""
ONE_NUMBER = re.compile(r"[^\W\d]+[ _]?(\d{1,18})")
FORMATS = (
    *("%m/%d/%Y", "%d/%m/%Y", "%Y/%m/%d", "%m/%d/%y", "%d/%m/%y", "%Y/%m", "%m/%Y"),
    *("%d/%b/%Y", "%d/%b/%y", "%d/%B/%Y", "%b/%d/%Y", "%B/%d/%Y", "%b/%Y", "%B/%Y", "%b/%y"),
    *("%Y/%b", "%Y/%b/%d", "%d%b%Y"),
)
"""The ways to write a day or a month, besides ISO's, once its separators are made slashes."""


@lru_cache(maxsize=1024)
def is_date(cell: str) -> bool:
    """Return whether a cell is a date or a time, and could not be a number as 2064,5 could."""
    if not 3 < len(cell) < 40 or NUMBER.fullmatch(cell.replace(",", ".")):
        return False
    return bool(re.search(r"\d\d", cell)) and any(map(len, _dates([cell])))


def readings_of(cells: Sequence[str]) -> list[Floats]:
    """Return the cells as points in time, once for each format that they might be written in.

    Each reading stops before the first cell that does not fit its format. Numbers and names such as
    `day 7` count as times, and so do the names of months.
    """
    iso = _leading(_iso, cells)
    if len(iso) == len(cells):
        return [iso]
    months = (_leading(partial(_formatted, form), cells) for form in ("%b", "%B"))
    dates = [*_dates(cells), *months]
    if max(map(len, dates)) == len(cells):
        return dates
    # In names such as `janv 2024` the number alone does not give the order.
    alike = len({re.sub(r"[-\d.,]", "", cell) for cell in cells[:-1]}) <= 1
    return [*dates, _leading(_numbered_name, cells)] if alike else dates


def _dates(cells: Sequence[str]) -> list[Floats]:
    readers: list[Callable[[str], float]] = [_iso, _period]
    readers += [partial(_formatted, form) for form in ("", *FORMATS)]
    return [_leading(read, cells) for read in readers]


def _leading(read: Callable[[str], float], cells: Sequence[str]) -> Floats:
    """Read the cells one by one, and stop before the first that cannot be read."""
    times = []
    with suppress(ValueError, OverflowError):
        for cell in cells:
            times.append(read(cell))
    return np.array(times, dtype=float)


def _iso(cell: str) -> float:
    moment = datetime.fromisoformat(cell)
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _period(cell: str) -> float:
    if not (found := PERIOD.fullmatch(cell)):
        raise ValueError(cell)
    return 100 * int(found[1] or found[4]) + int(found[2] or found[3])


def _numbered_name(cell: str) -> float:
    found = ONE_NUMBER.fullmatch(cell)
    if isinstance(number := value_of(found[1] if found else cell), str):
        raise ValueError(cell)
    return number


def _formatted(form: str, cell: str) -> float:
    """Read a date in one of `FORMATS`, perhaps followed by a time of day, as a timestamp."""
    seconds = 0
    if clock := CLOCK.search(cell[-20:]):
        hour, minute, second = (int(part or 0) for part in clock.groups()[:3])
        if clock[4]:
            hour = hour % 12 + 12 * (clock[4].lower() == "pm")
        cell, seconds = cell[: -len(clock[0])], 3600 * hour + 60 * minute + second
    day = datetime.strptime(re.sub(r"[-., 年月]+", "/", cell.rstrip(", 日月")), form)
    return day.replace(tzinfo=UTC).timestamp() + seconds


def are_years(numbers: Floats) -> bool:
    """Return whether the numbers are all whole, and could be years."""
    return bool(((numbers > 1800) & (numbers < 2200) & (numbers % 1 == 0)).all())


def is_calendar(numbers: Floats) -> bool:
    """Return whether numbers are all days such as 20240131, or months such as 202401 in order."""

    def months(each: Floats) -> bool:
        return are_years(each // 100) and bool(np.isin(each % 100, np.arange(1, 13)).all())

    if months(numbers // 100) and np.isin(numbers % 100, np.arange(1, 32)).all():
        return True
    steps = np.diff(numbers)
    if not len(steps) or not ((steps > 0).all() or (steps < 0).all()):
        return False
    # A price such as 2024.05 is usual, so months with a point must also follow each other.
    regular = np.isin(np.abs(steps).round(6), (0.01, 0.03, 0.89, 0.91)).all()
    return months(numbers) or bool(regular and months((numbers * 100).round(6)))
