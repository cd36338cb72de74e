"""Tables with a bar in each row, which show at a glance how far apart their figures are."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table
from rich.text import Text

from arena.report.terminal import WIDTH, table

SHORTEST = 8
"""Bars are left out where there is room for fewer characters than this."""


def bar(share: float, length: int) -> str:
    """Draw a share of `length` characters, to the nearest half. A positive share always shows.

    >>> bar(1, 4), bar(0.6, 4), bar(0.01, 4), bar(-1, 4)
    ('████', '██▌', '▌', '')
    """
    if share < 1e-9:
        return ""
    whole, half = divmod(max(1, round(2 * share * length)), 2)
    return "█" * whole + "▌" * half


@dataclass(frozen=True)
class BarTable:
    """A table with a column of bars, which are as long as the terminal has room for.

    Attributes:
        header: The names of the columns, as `table` takes them.
        rows: The cells, row by row.
        values: The figure that each row's bar stands for, or None for a row without a bar.
        place: How many columns come before the bars.
        longest: The most characters in a bar.
    """

    header: Sequence[str]
    rows: Sequence[Sequence[str | Text]]
    values: Sequence[float | None]
    place: int
    longest: int = 20

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        bare = table(self.header, self.rows)
        # The column of bars takes two characters of spacing as well.
        room = min(options.max_width, WIDTH) - console.measure(bare, options=options).maximum - 2
        known = [value for value in self.values if value is not None]
        if room < SHORTEST or len(known) < 2 or max(known) < 1e-9:
            yield bare
        else:
            yield self._with_bars(min(room, self.longest), max(known), options.ascii_only)

    def _with_bars(self, length: int, top: float, ascii_only: bool) -> Table:
        rows = []
        for row, value in zip(self.rows, self.values, strict=True):
            drawn = bar((value or 0.0) / top, length)
            cell = Text("#" * len(drawn) if ascii_only else drawn, "cyan")
            rows.append([*row[: self.place], cell, *row[self.place :]])
        return table([*self.header[: self.place], "", *self.header[self.place :]], rows)
