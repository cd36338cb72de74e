"""A column of dates, which says which way time runs in a table."""

import re
import reprlib
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

import numpy as np

from arena.data.symbols import NUMBER
from arena.data.table import Table, header_key
from arena.rules.arrays import Floats
from arena.rules.errors import UsageError

NAMES = ("date", "dates", "datetime", "time", "timestamp", "day", "week", "month", "year")
TIME = re.compile(r"\s*(\d{1,2}):(\d\d)(?::(\d\d))?\s*([ap]m)?$", re.I)
FORMATS = (
    *("%m/%d/%Y", "%d/%m/%Y", "%Y/%m/%d", "%m/%d/%y", "%d/%m/%y", "%Y/%m", "%m/%Y"),
    *("%d/%b/%Y", "%d/%b/%y", "%d/%B/%Y", "%b/%d/%Y", "%B/%d/%Y", "%b/%Y", "%B/%Y", "%b/%y"),
)
"""The ways to write a day or a month, besides ISO's, once its separators are made slashes."""


def holds_dates(table: Table, column: int) -> bool:
    """Whether a column begins with a date or is named for one; past the first, DAY is a ticker."""
    name = table.title(column)
    named = header_key(name) in NAMES and (column == 0 or not name.isupper())
    first = table.cell(0, column).strip()
    return named or (not NUMBER.fullmatch(first) and any(map(len, _readings([first]))))


def newest_first(table: Table, column: int) -> bool:
    """Whether time runs upwards. Dates that leave the order in doubt are refused."""

    def refusal(row: int, complaint: str) -> UsageError:
        date = reprlib.repr(table.cell(row, column))
        way_past = f"to play the rows as they stand, {table.way_past(column)}"
        return UsageError(f"{table.places.of(row)}: {date} {complaint}, or {way_past}")

    cells = table.symbols([column])
    readings = _readings(cells.texts)
    if (most := max(map(len, readings))) < len(cells.texts):
        row = int((cells.codes == most).argmax())
        raise refusal(row, "is not a date; delete the row, or write it as in 2024-01-31")
    steps = [np.diff(times[cells.codes]) for times in readings if len(times) == most]
    forwards = any((step >= 0).all() for step in steps)
    backwards = any((step <= 0).all() and step.any() for step in steps)
    if forwards and backwards:
        raise refusal(0, "may give the day or the month first; write dates as in 2024-01-31")
    if forwards or backwards:
        return backwards
    # The reading with the fewest steps against its own direction is the one that was meant.
    against = min((step * np.sign(np.median(step) or 1) < 0 for step in steps), key=np.sum)
    raise refusal(int(against.argmax()) + 1, "is out of order; sort the rows by date")


def _readings(texts: list[str]) -> list[Floats]:
    """The dates as each format reads them. Whole numbers are years, or count days or seconds."""
    if len(iso := _leading(_iso, texts)) == len(texts):
        return [iso]
    readers: list[Callable[[str], float]] = [int, *(partial(_written, form) for form in FORMATS)]
    return [iso, *(_leading(read, texts) for read in readers)]


def _leading(read: Callable[[str], float], texts: list[str]) -> Floats:
    """The dates as numbers, up to the first that does not fit."""
    times = []
    with suppress(ValueError, OverflowError):
        for text in texts:
            times.append(float(read(text)))
    return np.array(times, dtype=float)


def _iso(text: str) -> float:
    moment = datetime.fromisoformat(text)
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _written(form: str, text: str) -> float:
    seconds = 0
    if time := TIME.search(text):
        hour, minute, second = (int(part or 0) for part in time.groups()[:3])
        if time[4]:
            hour = hour % 12 + 12 * (time[4].lower() == "pm")
        text, seconds = text[: time.start()], 3600 * hour + 60 * minute + second
    day = datetime.strptime(re.sub(r"[-., ]+", "/", text.rstrip(", ")), form)
    return day.replace(tzinfo=UTC).timestamp() + seconds
