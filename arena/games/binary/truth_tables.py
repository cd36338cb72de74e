"""Reads a user's hypothesis class, with a row for each hypothesis and a column for each point."""

from typing import Any

from arena.data.files import read_grid
from arena.data.roles import without_row_names
from arena.data.structure import ROW_NAMES, header_key
from arena.data.symbols import BITS, value_of
from arena.data.table import Table
from arena.games.binary.rules import Binary
from arena.rules.arrays import Ints, frozen
from arena.rules.errors import UsageError


def read_truth_table(data: Any) -> Ints:
    """Read `[hypothesis, point]` from a file or an array, with or without a header and names."""
    table = without_row_names(read_grid(data))
    names = _name_column(table)
    points = [column for column in range(table.width) if column != names]
    if not points:
        raise UsageError(f"{table.name}: no points; give each hypothesis a row of 0s and 1s")
    answers = table.numbers(points)
    table.require((answers == 0) | (answers == 1), points, "is not an answer; write 0 or 1")
    if len(answers) > Binary.max_size:
        raise UsageError(
            f"{table.name}: {len(answers):,} hypotheses, and the limit is {Binary.max_size:,}"
        )
    return frozen(answers.astype("int64"))


def _name_column(table: Table) -> int | None:
    """Return the column that names the hypotheses, if there is one."""
    if (named := table.find("name")) is not None:
        return named
    if table.header and header_key(table.header[0]) in ("", "h", *ROW_NAMES):
        return 0
    values = [value_of(text.casefold()) for text in table.symbols([0]).texts]
    return 0 if all(isinstance(value, str) and value not in BITS for value in values) else None
